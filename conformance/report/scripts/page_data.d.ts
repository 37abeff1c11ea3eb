// The data inside the page, as Python writes it. A row is a position in `cases`.

export type Verdict =
  | ("pass" | "tolerated" | "undefined" | "not_applicable")
  | ("diverged" | "crash" | "timeout" | "epsilon" | "accepted_invalid")
  | ("error" | "harness_error" | "unsupported");
export type Route = "native" | "lowered";
export type Change = "regression" | "fix" | "changed";
export type Measure = "abs" | "rel" | "ulp";
export type ErrorSize = number | "inf";
export type Tolerance = { atol?: number; rtol?: number; ulp?: number };
export type Term = { name: Verdict; fails: boolean; label: string; meaning: string };
/** Each distinct value once, and a code for each position. Code 0 stands for null. */
export type Coded<Value> = { codes: number[]; values: (Value | null)[] };

/** The block "index". */
export interface PageIndex {
  verdicts: Term[]; // the worst first
  ops: string[];
  dtypes: string[];
  runs: Run[];
  columns: ColumnRecord[]; // in each family, the newest release first
  cases: string[];
  facets: Record<string, Coded<string>>;
  outcomes: Coded<OutcomeRecord>; // one for each column and row, column by column
  errors: { row: number; column: number; error: Record<Measure, ErrorSize>; tolerance: Tolerance }[];
  findings: FindingRecord[];
  comparisons: { old: number; new: number; compared: number; added: number }[];
  casesInABlock: number;
}

export interface Run extends Record<"started" | "os" | "cpu" | "tool" | "tier" | "digest", string> {
  complete: boolean;
  cases: number;
}

/** One release of one target. */
export interface ColumnRecord extends Record<"family" | "release" | "target" | "statement", string> {
  run: number;
  versions: Record<string, string>;
  settings: Record<string, unknown>;
  warnings: string[];
}

export type OutcomeRecord = [
  verdict: Verdict,
  route: Route,
  cause: string,
  answer: number | null, // equal for targets that agree on the case
  negative: string | null, // what the target did with such indices
  out_of_range: string | null,
  change: Change | null, // since the release before
];

export interface FindingRecord
  extends Record<"id" | "title" | "cause" | "condition" | "call" | "detail", string> {
  verdict: Verdict;
  blame: string[];
  repeats: boolean | null;
  shrunk: boolean;
  note: { text: string; link: string; known_limitation: boolean } | null;
  status: "open" | "new" | "fixed" | "changed" | "untested";
  columns: number[]; // the newest first
  example: number;
  rows: number[];
  rowsOfAnyRelease: number[];
}

/** The block "files" has one for each finding. */
export type FindingFiles = { repro?: string; spec?: string; issue?: string };

/** The blocks "cases-N" have one for each row. */
export interface CaseDetails extends Record<"id" | "call" | "file", string> {
  line: number;
  bundled: boolean;
  inputs: (Tensor & { name: string })[];
  expected: Answer | { kind: "reject" | "undefined"; rule: string; text: string; how: string };
  accounts: Account[];
  accountOf: Record<number, number>; // a column's position in `accounts`
}

export interface Tensor {
  dtype: string;
  shape: number[];
  values?: string | string[]; // numbers joined by spaces, or quoted strings; a large tensor has none
  constant?: boolean;
  dynamic?: number[];
  unknown_rank?: boolean;
}

/** A source is a position in the inputs that `data` names, flattened and joined. */
export type Answer = Tensor & { kind: "answer"; data?: string[]; sources?: number[] };

/** What a target did with a case. */
export interface Account extends Partial<Record<"detail" | "message" | "note" | "stage", string>> {
  actual?: Tensor;
  also_fits?: string[];
  sources?: number[];
}
