//! Running long work without the GIL, so that Ctrl-C still stops it.

use crate::errors::Outcome;
use pyo3::prelude::*;
use wildpoker_eval::{InstructionSet, Result, Workers};

pub fn detached<T: Send>(
    py: Python,
    threads: usize,
    work: impl FnOnce(&mut Workers) -> Result<T> + Send,
) -> Outcome<T> {
    let instructions = InstructionSet::chosen()?;
    let mut raised = None;
    let result = py.detach(|| {
        let mut is_interrupted = || {
            raised = Python::attach(|py| py.check_signals()).err();
            raised.is_some()
        };
        work(&mut Workers { instructions, threads, is_interrupted: &mut is_interrupted })
    });
    match raised {
        Some(error) => Err(error.into()),
        None => Ok(result?),
    }
}

#[pyfunction]
pub fn kernel() -> Outcome<&'static str> {
    Ok(InstructionSet::chosen()?.name())
}

#[pyfunction]
pub fn kernels() -> Vec<&'static str> {
    InstructionSet::available().into_iter().map(InstructionSet::name).collect()
}
