// What the server sends. The Python that builds each is in the folder above.

type Face = { text: string; wild?: boolean; becomes?: string };
type Place = { row: number; column: number; name: string; card: Face | null };
type Made = { contest: string; words: string; cards: Face[] };
type Position = [number, number];

type Showdown = {
  outcome: string[];
  setting: string[];
  seats: { name: string; wins: boolean; declared: string; lines: (Made | string)[] }[];
};

type Choice = {
  verb: string;
  amount: number;
  action: string;
  place: number | null;
  is_all_in: boolean;
};

type Wager = {
  kind: string;
  verb: string;
  least: number;
  most: number;
  step: number;
  all_in: number;
  sizes: { label: string; amount: number }[];
};

type CardSelection = {
  kind: string;
  verb: string;
  is_from_table: boolean;
  is_ordered: boolean;
  choices: { cards: string[]; warning: string }[];
};

type Decision = {
  prompt: string;
  buttons: Choice[];
  wager: Wager | null;
  selection: CardSelection | null;
};

type Seat = {
  name: string;
  chips: number;
  bet: number;
  down: (Face | null)[];
  up: Face[];
  is_out: boolean;
  note: string;
  payoff: number | null;
};

type Hand = {
  number: number;
  title: string;
  dealer: string;
  is_over: boolean;
  wild: string;
  wild_rule: string;
  board: Place[];
  offered: Face[];
  ghost: Face[];
  pot: number;
  pots: number[];
  seats: Seat[];
  to_act: string | null;
  best: Made[];
  decision: Decision | null;
  log: string[];
  ending: string[];
  showdown: Showdown | null;
};

type Player = {
  name: string;
  chips: number;
  is_away: boolean;
  is_joining: boolean;
  is_leaving: boolean;
  is_buying: boolean;
  is_sitting_out: boolean;
  is_ready: boolean;
};

type NextHand = {
  title: string;
  wild_rule: string;
  dealer: string | null;
  has_choice: boolean;
  players: number;
  carried: number;
  awaited: string[];
};

type Claim = { name: string; code: string };

type State = {
  you: {
    name: string | null;
    is_host: boolean;
    is_removed: boolean;
    may_deal: boolean;
    bought: number;
    claim: Claim | null;
    claims: Claim[];
  };
  table: {
    position: Position;
    players: Player[];
    most_seats: number;
    bots: number;
    buy_in: number;
    seconds_left: number | null;
    next: NextHand | null;
    notices: string[];
  };
  hand: Hand | null;
};

type Ledger = {
  accounts: [string, { bought: number; holds: number; owed: number }][];
  carried: number;
  payments: string[];
};

type Family = { family: string; games: { key: string; title: string; wild: string }[] };

type Rules = {
  title: string;
  summary: string;
  board: Place[];
  sections: [string, string[]][];
  note: string;
};

type GameOption = { name: string; label: string; meaning: string; value: string; values: string[] };

type EntryForm = {
  deck: string[];
  most_players: number;
  down: number;
  up: number;
  has_up_cards: boolean;
  may_vary: boolean;
  board: Place[];
  declarations: string[];
  sets_hands: boolean;
  wild_ranks: string[];
};

type GameDetails = {
  rules: Rules;
  options: GameOption[];
  form: EntryForm;
  chosen: Record<string, string>;
};
type GameChoice = { game: string; options: Record<string, string> };
