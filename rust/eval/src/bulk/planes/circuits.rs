//! Arithmetic on planes. The planes of a number start at its lowest bit.

use crate::bulk::columns::EACH_BYTE;
use crate::kernel::high::full_adder;
use crate::lanes::Vector;

/// Within each byte, bit `j` of vector `i` becomes bit `i` of vector `j`. That turns bytes into
/// planes, and planes into bytes.
#[inline(always)]
pub fn transposed_bits<V: Vector>(mut vectors: [V; 8]) -> [V; 8] {
    swap_bits(&mut vectors, 4, 0x0f);
    swap_bits(&mut vectors, 2, 0x33);
    swap_bits(&mut vectors, 1, 0x55);
    vectors
}

/// The same by another way, which has less to do if the first few vectors or the last are zero.
#[inline(always)]
pub fn transposed_few_bits<V: Vector>(mut vectors: [V; 8]) -> [V; 8] {
    swap_bits(&mut vectors, 1, 0x55);
    swap_bits(&mut vectors, 2, 0x33);
    swap_bits(&mut vectors, 4, 0x0f);
    vectors
}

/// A delta swap: each vector's upper bits for the `lower` bits of the vector `distance` after it.
#[inline(always)]
fn swap_bits<V: Vector>(vectors: &mut [V; 8], distance: usize, lower: u16) {
    for pair in 0..4 {
        let first = pair / distance * 2 * distance + pair % distance;
        let (one, other) = (vectors[first], vectors[first + distance]);
        let delta = (one.shr(distance as u32) ^ other).masked(lower * EACH_BYTE);
        vectors[first] = one ^ delta.shl(distance as u32);
        vectors[first + distance] = other ^ delta;
    }
}

/// Where two numbers are not equal.
#[inline(always)]
pub fn differs<V: Vector>(one: &[V], other: &[V]) -> V {
    let mut differs = V::zero();
    for (&one, &other) in one.iter().zip(other) {
        differs = differs | (one ^ other);
    }
    differs
}

/// Sets a number, which is still 0 there, to `value` in the hands of a plane.
#[inline(always)]
pub fn set_where<V: Vector>(number: &mut [V], value: usize, plane: V) {
    for (place, bit) in number.iter_mut().enumerate() {
        if value >> place & 1 == 1 {
            *bit = *bit | plane;
        }
    }
}

/// How many of seven planes have each hand.
#[inline(always)]
pub fn count<V: Vector>([a, b, c, d, e, f, g]: [V; 7]) -> [V; 3] {
    let ((first, first_carry), (second, second_carry)) = (full_adder(a, b, c), full_adder(d, e, f));
    let (ones, last_carry) = full_adder(first, second, g);
    let (twos, fours) = full_adder(first_carry, second_carry, last_carry);
    [ones, twos, fours]
}

/// Where at least five of seven planes have a hand. It is shorter than `count`.
#[inline(always)]
pub fn has_five<V: Vector>([a, b, c, d, e, f, g]: [V; 7]) -> V {
    let ((first, first_carry), (second, second_carry)) = (full_adder(a, b, c), full_adder(d, e, f));
    let (any_odd, all_odd) = (first | second | g, first & second & g);
    (first_carry & second_carry & any_odd) | ((first_carry | second_carry) & all_odd)
}

/// Where a three-bit number is at least 0, 1 and so on to 5.
#[inline(always)]
pub fn at_least<V: Vector>([ones, twos, fours]: [V; 3]) -> [V; 6] {
    let (one, three) = (ones | twos | fours, (ones & twos) | fours);
    [!V::zero(), one, twos | fours, three, fours, fours & (ones | twos)]
}

#[inline(always)]
pub fn select<V: Vector>(plane: V, yes: V, no: V) -> V {
    (yes & plane) | (no & !plane)
}

/// The hands of a plane that were not yet `done`, which now are.
#[inline(always)]
pub fn take_first<V: Vector>(plane: V, done: &mut V) -> V {
    let taken = plane & !*done;
    *done = *done | plane;
    taken
}
