// Made from py/waxpad/bridge by `python3 build.py types`. Do not edit.

export interface Requests {
  "apart.add": {
    params: { first: string; name: string; language: string; defines: Record<string, string>; is_linked: boolean };
    reply: null;
  };
  "apart.close": {
    params: Record<string, never>;
    reply: null;
  };
  "apart.report": {
    params: { instructions: readonly string[] };
    reply: ApartReport | null;
  };
  "binary.compiled": {
    params: Record<string, never>;
    reply: boolean | null;
  };
  "binary.core_modules": {
    params: Record<string, never>;
    reply: CoreModule[] | null;
  };
  "binary.give_up": {
    params: { reason: string };
    reply: null;
  };
  "binary.prepare": {
    params: Record<string, never>;
    reply: null;
  };
  "binary.read": {
    params: { is_accepted?: boolean };
    reply: Progress | Finished<null> | null;
  };
  "convert.binary_losses": {
    params: Record<string, never>;
    reply: Losses | null;
  };
  "convert.formatted": {
    params: { text: string; language: string };
    reply: Text | Refusal;
  };
  "convert.to": {
    params: { target: string; resolved?: boolean };
    reply: Progress | Finished<Converted | NotConverted> | null;
  };
  "document.close": {
    params: Record<string, never>;
    reply: null;
  };
  "document.report": {
    params: Record<string, never>;
    reply: Compiled | null;
  };
  "document.update": {
    params: { language: string; defines: Record<string, string>; name?: string; is_linked?: boolean; text?: string | null; edits?: readonly ([number, number, string])[]; length?: number | null };
    reply: Compiled | null;
  };
  "files.drop": {
    params: { name: string };
    reply: null;
  };
  "files.put": {
    params: { name: string };
    reply: null;
  };
  "ide.complete": {
    params: { at: number };
    reply: Completions;
  };
  "ide.definition": {
    params: { at: number };
    reply: PageSpan | null;
  };
  "ide.exporter": {
    params: { at: number };
    reply: Exported | null;
  };
  "ide.fixes": {
    params: { at: number };
    reply: PageFix[];
  };
  "ide.hover": {
    params: { at: number };
    reply: Hover | null;
  };
  "ide.inlays": {
    params: { start: number; end: number };
    reply: Inlay[];
  };
  "ide.name": {
    params: { at: number };
    reply: string | null;
  };
  "ide.outline": {
    params: Record<string, never>;
    reply: Heading[];
  };
  "ide.references": {
    params: { at: number };
    reply: PageSpan[];
  };
  "ide.rename": {
    params: { at: number; name: string };
    reply: PageFix | Refusal;
  };
  "ide.signature": {
    params: { at: number };
    reply: SignatureHelp | null;
  };
  "interpret.advance": {
    params: { number: number };
    reply: RunSlice;
  };
  "interpret.call": {
    params: { number: number; name: string | null; args: readonly (string | EarlierResult)[]; given?: Record<string, string> | null; invocation?: PageInvocation | null; writes?: readonly MemoryWrite[]; is_counted?: boolean };
    reply: Trapped | Failed | null;
  };
  "interpret.close": {
    params: { number: number };
    reply: null;
  };
  "interpret.expand": {
    params: { number: number; handle: number; start: number };
    reply: Members;
  };
  "interpret.features": {
    params: Record<string, never>;
    reply: Feature[] | null;
  };
  "interpret.frame": {
    params: { number: number; controls: Controls };
    reply: null;
  };
  "interpret.read": {
    params: { number: number; memory: number; start: number | null; size: number };
    reply: MemoryBytes | null;
  };
  "listings.hex": {
    params: Window;
    reply: Rows<HexHeading | HexBytes> | null;
  };
  "listings.wat": {
    params: { flat: boolean } & Window;
    reply: Rows<[WatPiece[], string]> | null;
  };
  "opening.answers": {
    params: { call: string | null };
    reply: RecordedAnswer[];
  };
  "optimise.compare": {
    params: { language: string };
    reply: Progress | Finished<Comparison | Refusal> | null;
  };
  "optimise.original": {
    params: Record<string, never>;
    reply: Original | null;
  };
  "optimise.plan": {
    params: { call: string | null; given?: Record<string, string> | null };
    reply: Plan | null;
  };
  "optimise.resume": {
    params: { number: number };
    reply: Progress | Finished<Comparison | Refusal> | null;
  };
  "outline.code": {
    params: { place: Place | null; skipped?: number; turn?: number };
    reply: PartCode | null;
  };
  "outline.rows": {
    params: { text: string; group: "all" | "functions" | "largest" | "imports" | "exports" | "globals" | "strings" | "faults"; first: number; count: number; shown?: Place | null; turn?: number };
    reply: OutlineRows | null;
  };
  "outline.users": {
    params: { place: Place; first: number; count: number };
    reply: OutlineRows | null;
  };
  "preview.is_true": {
    params: { shown: string; given: Record<string, string>; claimed: Preview };
    reply: boolean;
  };
  "preview.is_true_of_script": {
    params: { served: readonly string[]; claimed: ScriptPreview };
    reply: boolean;
  };
  "preview.make": {
    params: { file: string; shown: string; call: string | null; given: Record<string, string>; room: number };
    reply: string | null;
  };
  "preview.make_for_script": {
    params: { served: readonly string[]; room: number };
    reply: string | null;
  };
  "profile.call": {
    params: { job: string; call: string | null; given: Record<string, string> };
    reply: Progress | Finished<CountedPlan | Refusal> | null;
  };
  "profile.close": {
    params: Record<string, never>;
    reply: null;
  };
  "profile.frames": {
    params: { frames: readonly ([number, number | null, number | null])[] };
    reply: Frame[] | null;
  };
  "profile.script": {
    params: { job: string; ids: readonly string[] };
    reply: Progress | Finished<Copies | Refusal> | null;
  };
  "profile.summary": {
    params: Record<string, never>;
    reply: Progress | Finished<Profile | Refusal> | null;
  };
  "references.build": {
    params: Record<string, never>;
    reply: number | null;
  };
  "references.users": {
    params: { place: Place; first?: number; count?: number };
    reply: Users | null;
  };
  "run.frames": {
    params: { frames: readonly ([number, number | null, number | null])[] };
    reply: Frame[] | null;
  };
  "run.plan": {
    params: { call: string | null; given?: Record<string, string> | null };
    reply: Plan | null;
  };
  "script.frames": {
    params: { frames: readonly ([number, number | null])[] };
    reply: Frame[] | null;
  };
  "script.module": {
    params: Record<string, never>;
    reply: ScriptModule | null;
  };
  "sizes.analyse": {
    params: Record<string, never>;
    reply: number | null;
  };
  "sizes.details": {
    params: { item: number | null; focus: Focus; analysed: boolean };
    reply: SizeDetails[] | null;
  };
  "sizes.rows": {
    params: { order: "own" | "retained" | "unreached" | "name" | "place"; analysed: boolean } & Window;
    reply: Rows<SizeCells> | null;
  };
  "sizes.summary": {
    params: { analysed: boolean };
    reply: SizeSummary | null;
  };
  "sizes.tiles": {
    params: { by_keeper: boolean; zoom: Branch | null; focus: Focus | null; analysed: boolean };
    reply: Tiles | null;
  };
  "starter.script": {
    params: { call: string | null; args: readonly string[] | null; given: Record<string, string>; wasi?: WasiOptions | null };
    reply: Text | Refusal;
  };
  "step.anchor": {
    params: { place: Place };
    reply: PageAnchor | null;
  };
  "step.embedded": {
    params: { path: string };
    reply: EmbeddedSource | null;
  };
  "step.move": {
    params: { number: number; at: number; action: StepAction | SeekAction | RunAction | TraceAction; breakpoints: Record<string, readonly (number | PageAnchor | Place | SourceBreakpoint)[]>; view: Viewport };
    reply: StepReply | null;
  };
  "step.open_calls": {
    params: { number: number; calls: readonly (LoggedCall | LoggedFrame)[]; given?: Record<string, string> | null; invocation?: PageInvocation | null };
    reply: null;
  };
  "step.open_recording": {
    params: { number: number; events: readonly (Made | Wrote | Grew | Assigned | Took | Printed | Instantiate | Given | Call | ImportCall | Gave | Threw)[] };
    reply: null;
  };
  "step.proceed": {
    params: { view: Viewport; stop?: boolean };
    reply: StepReply | null;
  };
  "step.stops": {
    params: { breakpoints: readonly (number | PageAnchor | Place | SourceBreakpoint)[] };
    reply: Place[][];
  };
  "tasks.drop": {
    params: { number: number };
    reply: null;
  };
  "tasks.resume": {
    params: { number: number };
    reply: Progress | Finished<unknown> | null;
  };
  "translation.behind": {
    params: { start: number; end: number };
    reply: Linked | null;
  };
  "translation.focused": {
    params: { focus: Focus };
    reply: Highlight;
  };
  "translation.wax": {
    params: Record<string, never>;
    reply: GeneratedWax | null;
  };
  "tree.rows": {
    params: Window;
    reply: Rows<[([string, string])[], string]> | null;
  };
  "wast.directives": {
    params: Record<string, never>;
    reply: PageDirective[] | null;
  };
  "wast.open_call": {
    params: { number: number; index: number; seconds: number | null };
    reply: null;
  };
  "wast.run": {
    params: { number: number; seconds: number | null; first: number };
    reply: Verdicts | null;
  };
  "wast.show": {
    params: { module: number };
    reply: null;
  };
}

/** The parameters whose answers are recorded. */
export const FIRST_REQUESTS = {
  "run.plan": {"call": null},
  "tree.rows": {"first": 0, "count": 96, "toggled": {}, "focus": {"from": 0, "to": 0}},
  "ide.inlays": {"start": 0, "end": 5000},
};

export type HostFunctions = {
  print_i32: (...args: [number]) => void;
  print_i64: (...args: [bigint]) => void;
  print_f32: (...args: [number]) => void;
  print_f64: (...args: [number]) => void;
  print_char: (...args: [number]) => void;
  print_byte: (...args: [number]) => void;
  print_str: (...args: [unknown]) => void;
  print_mem: (...args: [number, number]) => void;
  time: (...args: []) => number;
  random: (...args: []) => number;
  random_below: (...args: [number]) => number;
  random_seed: (...args: [number]) => void;
  canvas: (...args: [number, number]) => void;
  set_pixel: (...args: [number, number, number]) => void;
  fill_rect: (...args: [number, number, number, number, number]) => void;
  draw_mem: (...args: [number]) => void;
  animate: (...args: [unknown, number]) => void;
  pointer_x: (...args: []) => number;
  pointer_y: (...args: []) => number;
  pointer_down: (...args: []) => number;
  key_down: (...args: [number]) => number;
};

export interface Allocation {
  document: string;
  name: string;
  place: Place;
  span: PageSpan | null;
  line: number | null;
  count: number;
}

export interface ApartReport {
  errors: FileError[];
  exporters: ([string, string])[];
  uses: Record<string, Use | null>;
}

export interface Assigned {
  kind: "assigned";
  handle: number;
  at: number;
  count: number;
  value: JsValue;
}

export interface Blank {
  name: string;
  of: "global" | "memory" | "table";
  slot: Slot;
  least?: number;
}

export type Branch = [node: number, first: number, last: number | null];

export interface Call {
  kind: "call";
  handle: number;
  args: JsValue[];
}

export interface CallFrame {
  function: number;
  parent: number | null;
  calls: number;
  own: number;
  total: number;
}

export interface CanvasView {
  width: number;
  height: number;
  pixels: string;
  isCut: boolean;
}

export interface Cell {
  kind: "local" | "global" | "table" | "field" | "memory";
  owner: number;
  index: number;
  size?: number;
  activation?: number;
  prologueEnd?: number;
}

export interface ChainLink {
  span: PageSpan | null;
  place: Place | null;
  label: string;
  relation: "call" | "reference" | "read" | "write" | "indirect" | "access" | "holds" | "filled" | null;
  left_out: number;
}

export interface Comparison {
  before: string;
  after: string;
}

export interface Compiled {
  problems: Problem[];
  counts: Record<"error" | "warning" | "suggestion", number>;
  variables: Variable[];
  inactive: PageSpan[];
  size: number | null;
  neighbours: string[];
}

export interface Completions {
  start: number;
  entries: PageEntry[];
  isWhole: boolean;
}

export interface ContinuationView {
  id: number;
  fiber: number;
  state: string;
  name: string;
  frames: FrameView[];
}

export interface Controls {
  x: number;
  y: number;
  down: boolean;
  keys: number[];
}

export interface Converted {
  text: string;
  defines: string[];
  losses: string[];
}

export interface Copies {
  modules: string[];
  counters: string;
}

export interface CoreModule {
  name: string | null;
  start: number;
  end: number;
}

export interface Count {
  parts: number;
  size: number;
}

export interface CountedPlan {
  modules: string[];
  counters: string;
  plan: Plan;
}

export interface EarlierResult {
  result: number;
}

export interface EmbeddedSource {
  path: string;
  text: string;
  paths: string[];
}

export interface Exited {
  kind: "exited";
  status: number;
}

export interface Exported {
  span: PageSpan | null;
  place: Place | null;
  document: string;
}

export interface Failed {
  kind: "failed";
  reason: string;
}

export interface Feature {
  id: string;
  name: string;
  probe: number[];
}

export interface FileError {
  file: string;
  line: number;
  message: string;
}

export interface Finished<T> {
  outcome: T;
}

export interface Focus {
  from: number;
  to: number;
  place?: Place | null;
}

export interface Frame {
  document: string;
  name: string;
  place: Place;
  span: PageSpan | null;
  line: number | null;
  repeats: number;
  original: OriginalLine | null;
  inlined: Inlined[];
}

export interface FrameView {
  module: number;
  function: number;
  name: string;
  activation: number;
  ordinal: number;
  instruction: string;
  params: number;
  locals: ValueView[];
  stack: ValueView[];
  calledBy?: string;
  fiber: number;
}

export interface Gave {
  kind: "gave";
  values: JsValue[];
  exports?: Record<string, number>;
}

export interface GeneratedWax {
  text: string;
  library: PageSpan[];
}

export interface Given {
  kind: "given";
  module: string;
  name: string;
  value: JsValue;
}

export interface Grew {
  kind: "grew";
  handle: number;
  size: number;
}

export interface Heading {
  from: number;
  to: number;
  name: string;
  kind: string;
  detail: string;
}

export interface Heap {
  nodes: HeapNode[];
  truncated: boolean;
}

export interface HeapNode {
  id: number;
  kind: "struct" | "array" | "exception" | "continuation";
  type: string;
  length: number;
  fields: ValueView[];
  new: boolean;
}

export interface HelperPlan {
  wasm: string;
  entryType: number | null;
  shapes: (Shape | null)[];
  standIns: Record<number, Signature>;
  texts: Record<string, string>;
  tags: Signature[];
  functions: string[];
}

export interface HexBytes {
  label: string;
  offset: number;
  hex: string;
  style: string;
  fault: boolean;
}

export interface HexHeading {
  label: string;
  size: number;
  share: number;
}

export interface Highlight {
  span: PageSpan | null;
}

export interface Hover {
  from: number;
  to: number;
  code: string;
  about: string;
  instructions: Instruction[];
  omitted: number;
  stack: [string[], string[]] | null;
}

export interface ImportCall {
  kind: "import";
  handle: number;
  args: JsValue[];
}

export interface Inlay {
  at: number;
  text: string;
  kind: "type" | "index";
}

export interface Inlined {
  name: string;
  original: OriginalLine | null;
}

export interface Instantiate {
  kind: "instantiate";
  file: string;
}

export type Instruction = [tokens: ([string, string])[], about: string, key: string];

export interface JsValue {
  kind: "null" | "number" | "string" | "other";
  text: string;
  handle?: number;
  number?: string;
  integer?: string;
  hasOwnConversion?: boolean;
}

export interface KeptPart {
  span: PageSpan | null;
  place: Place | null;
  label: string;
  size: number;
}

export interface LastStep {
  module: number;
  function: number;
  ordinal: number;
  instruction: string;
  sentence: string;
  popped: ValueView[];
  pushed: ValueView[];
}

export interface Library {
  imports: PlannedImport[];
  hasStart: boolean;
  isReactor: boolean;
  prefix: string;
  helper?: HelperPlan;
  wasm: string;
}

export interface Linked {
  span: PageSpan | null;
  place: Place | null;
}

export interface LoggedCall {
  times?: number[];
  results?: string[] | null;
  kind: "call";
  name: string | null;
  args: (string | EarlierResult)[];
  writes?: MemoryWrite[];
}

export interface LoggedFrame {
  times?: number[];
  results?: string[] | null;
  kind: "frame";
  controls: Controls;
}

export interface Losses {
  defines: string[];
  losses: string[];
}

export interface Made {
  kind: "made";
  handle: number;
  what: "memory" | "table" | "global" | "tag";
  types: string[];
  least: number;
  most: number | null;
  flags: ("mutable" | "shared" | "i64")[];
}

export interface Members {
  members: Value[];
  size: number;
}

export interface MemoryBytes {
  start: number;
  bytes: number[];
  size: number;
}

export interface MemoryView {
  name: string;
  size: number;
  changed: number[] | null;
}

export interface MemoryWindow {
  memory: number;
  start: number;
  bytes: number[];
  changed: number[];
}

export interface MemoryWrite {
  address: number;
  bytes: number[];
}

export interface NoWax {
  cause: "invalid" | "unwritable";
  message: string;
  place: Place;
}

export interface NotConverted {
  error: string;
  resolvable: boolean;
}

export interface Original {
  features: string[];
  size: number;
}

export interface OriginalFile {
  name: string;
  lines: ([number, number])[];
}

export interface OriginalLine {
  path: string;
  line: number;
  file: string | null;
  isLibrary: boolean;
}

export interface OutlineRow {
  place: Place | null;
  name: string;
  detail: string;
  aside: string;
  skipped: number;
  fault: string | null;
}

export interface OutlineRows {
  total: number;
  first: number;
  rows: OutlineRow[];
  shown: number | null;
  summary: string;
  isFinished: boolean;
}

export interface PageAnchor {
  from: number;
  to: number;
  nth: number;
}

export interface PageDirective {
  from: number;
  to: number;
  line: number;
  kind: string;
  label: string;
  module: number | null;
  isAssertion: boolean;
  isCall: boolean;
}

export interface PageEdit {
  from: number;
  to: number;
  insert: string;
}

export interface PageEntry {
  name: string;
  kind: string;
  detail: string;
  rest: string;
  params: string[] | null;
  about: string;
  insert: string | null;
  also: PageEdit | null;
}

export interface PageFix {
  title: string;
  edits: PageEdit[];
}

export interface PageInvocation {
  arguments: string[];
  environment: string[];
  input: string;
  files: ([string, string])[] | null;
}

export interface PageRow<T> {
  span: PageSpan | null;
  place: Place | null;
  cells: T;
  depth: number;
  id: string;
  open: boolean | null;
  parent: number | null;
}

export interface PageScene {
  step: number;
  status: "paused" | "returned" | "exited" | "trapped";
  trap: string | null;
  results: string[];
  last: LastStep | null;
  depth: number;
  frames: FrameView[];
  globals: ValueView[];
  memories: MemoryView[];
  tables: TableView[];
  continuations: ContinuationView[];
  heap: Heap;
  firstFrame: number;
  window: MemoryWindow | null;
  canvas: CanvasView | null;
  output: string;
  isOutputCut: boolean;
  atBreakpoint: boolean;
  furthest: number;
  end: number | null;
  endsInTrap: boolean;
  hasStatements: boolean;
  hasImports: boolean;
  hasHeap: boolean;
  hasFibers: boolean;
  original: SourceScene | null;
  provenance: Provenance | null;
  documents: string[];
  scriptModules: number[];
  spans: Record<string, PageSpan>;
  inLibrary: string[];
}

export interface PageSpan {
  from: number;
  to: number;
}

export interface PageTile {
  span: PageSpan | null;
  place: Place | null;
  branch: Branch;
  label: string;
  size: number;
  kind: "code" | "data" | "custom" | "other";
  item: number | null;
  has_more: boolean;
  parent: number | null;
}

export interface PageVerdict {
  status: "passed" | "failed" | "not run";
  expected: string;
  got: string;
  isLate: boolean;
}

export interface PartCode {
  place: Place;
  name: string;
  aside: string;
  outcome: Wax | NoWax | Unfinished;
}

export type Place = [part: "type" | "func" | "table" | "memory" | "global" | "tag" | "elem" | "data" | "export" | "start", number: number, ordinal: number | null];

export interface Plan {
  imports: PlannedImport[];
  hasStart: boolean;
  isReactor: boolean;
  prefix: string;
  helper?: HelperPlan;
  exports: string[];
  entry: Signature | null;
  memories: string[];
  blanks: Blank[];
  given: Record<string, string>;
  hasState: boolean;
  fault: string | null;
  libraries: Library[];
  reads: ("input" | "arguments" | "environment" | "files")[];
}

export interface PlannedImport {
  module: string;
  name: string;
  by: "host" | "wasi" | "js-string" | "string-constant" | "stand-in" | "library";
  library?: number;
}

export interface Preview {
  file: string;
  wasm: string;
  plans: ([string | null, Plan])[];
  rows: ([number, boolean | null, string, [([string, string])[], string]])[];
}

export interface Printed {
  kind: "printed";
  text: string;
}

export interface Problem {
  from: number;
  to: number;
  severity: "error" | "warning" | "suggestion";
  code: string;
  message: string;
  hint: string | null;
  line: number;
  column: number;
  notes: ProblemNote[];
  fixes: PageFix[];
  place?: Place | null;
}

export interface ProblemNote {
  from: number;
  to: number;
  message: string;
}

export interface Profile {
  total: number;
  files: ProfiledFile[];
  originals: OriginalFile[];
  functions: ProfiledFunction[];
  uncalled: number;
  tree: CallFrame[];
  omittedFrames: number;
  isTreeCut: boolean;
  allocations: Allocation[];
}

export interface ProfiledFile {
  document: string;
  name: string;
  lines: ([number, number])[];
  unrun: PageSpan[];
}

export interface ProfiledFunction {
  document: string;
  name: string;
  place: Place;
  span: PageSpan | null;
  line: number | null;
  calls: number;
  own: number;
  total: number;
  counts: number[];
}

export interface Progress {
  number: number;
  fraction: number;
}

export interface Provenance {
  answer: "written" | "no other" | "default" | "argument" | "declared" | "segment" | "left over" | "earlier";
  segment?: string;
}

export interface RecordedAnswer {
  method: string;
  params: Record<string, unknown>;
  value: unknown;
  base64: string | null;
}

export interface RecordedModule {
  name: string;
  language: string;
  text: string;
  compiled: Compiled | null;
  answers: RecordedAnswer[];
  runs: RecordedRun[];
}

export interface RecordedRun {
  name: string | null;
  args: readonly string[];
  printed: string;
  values: Value[];
}

export interface Recording {
  modules: RecordedModule[];
  isLinked: boolean;
  defines: Record<string, string>;
}

export interface Refusal {
  error: string;
}

export interface Returned {
  kind: "returned";
  values: Value[];
  ms: number;
  perSecond: number;
}

export interface Rows<T> {
  total: number;
  first: number;
  rows: PageRow<T>[];
  focused: number | null;
  place: Place | null;
  opened: string[];
}

export interface RunAction {
  kind: "run" | "run-back" | "switch" | "switch-back";
}

export interface RunSlice {
  ending: Returned | Exited | Trapped | null;
  printed: string;
  counted?: number;
  size?: [number, number];
  timed?: Timed;
  written?: ([string, string])[];
}

export interface ScriptImport {
  module: string;
  name: string;
  type: string;
  results: number;
}

export interface ScriptModule {
  imports: ScriptImport[];
  hasStart: boolean;
  firstMemory: string | null;
  helper?: HelperPlan;
}

export interface ScriptPreview {
  modules: ([string, ScriptModule])[];
  rows: ([number, boolean | null, string, [([string, string])[], string]])[];
}

export interface SeekAction {
  kind: "seek";
  step: number;
  pastLibrary?: boolean;
}

export interface Shape {
  name: string;
  alike: number;
  depth: number;
  element?: Slot;
  fields?: Slot[];
  size?: number;
}

export interface Signature {
  name: string;
  params: Slot[];
  results: Slot[];
}

export interface SignatureHelp {
  start: number;
  callee: PageEntry;
  punctuation: [string, string, string];
  active: number;
}

export interface SizeCells {
  item: number;
  label: string;
  kind: "code" | "data" | "custom" | "other";
  own: number;
  retained: number | null;
  is_unreached: boolean;
  share: number;
}

export interface SizeDetails {
  item: number;
  label: string;
  kind: "code" | "data" | "custom" | "other";
  own: number;
  retained: number | null;
  is_unreached: boolean;
  share: number;
  offset: number;
  root: "export" | "start" | "imported table" | "active data" | "declaration" | null;
  chain: ChainLink[];
  kept: KeptPart[];
  kept_count: number;
}

export interface SizeSummary {
  total: number;
  kinds: Record<"code" | "data" | "custom" | "other", number>;
  unreached: Count | null;
  is_damaged: boolean;
}

export interface Slot {
  kind: string;
  type: string;
  name?: string;
  nullable?: boolean;
  heap?: number | string;
  top?: string;
}

export type SourceBreakpoint = [source: string, line: number];

export interface SourceScene {
  lines: Record<string, SteppedLine>;
  variables: Record<string, SourceVariable[]>;
  inSource: number | null;
  hasSources: boolean;
  files: string[];
}

export interface SourceVariable {
  name: string;
  type: string;
  text: string;
  ref: number | null;
  changed: boolean;
  isGlobal: boolean;
  cell: Cell | null;
}

export interface StepAction {
  kind: "step" | "back";
  unit: "instruction" | "statement";
  mode: "into" | "over" | "out";
}

export interface StepReply {
  scene?: PageScene;
  fault?: string;
  reached?: number;
  callsDone?: number;
}

export interface SteppedLine {
  name: string;
  line: number;
  source: string | null;
}

export interface TableView {
  name: string;
  size: number;
  entries: ValueView[];
}

export interface Text {
  text: string;
}

export interface Threw {
  kind: "threw";
  value: JsValue;
  cause: "exception" | "trap" | "link";
  status?: number;
  tag?: number;
  payload?: JsValue[];
}

export interface Tiles {
  tiles: PageTile[];
  focused: number | null;
  is_zoomed: boolean;
}

export interface Timed {
  times: number[];
  isFull: boolean;
}

export interface Took {
  kind: "took";
  handle: number;
  at: number;
  value: JsValue;
}

export interface TraceAction {
  kind: "trace";
  cell: Cell;
  to: "last" | "earlier" | "next";
}

export interface Trapped {
  kind: "trapped";
  reason: string;
  frames: Frame[];
  payload?: Value[];
}

export interface Unfinished {
  fraction: number;
  beginning: string;
}

export interface Use {
  name: string;
  line: number | null;
}

export interface User {
  place: Place;
  name: string;
  use: "call" | "reference" | "read" | "write" | "indirect" | "access";
}

export interface Users {
  users: User[];
  total: number;
  functions: number;
  exports: string[];
  is_start: boolean;
  tables: Place[];
}

export interface Value {
  text: string;
  type: string;
  name?: string;
  handle?: number;
}

export interface ValueView {
  name: string;
  type: string;
  text: string;
  ref: number | null;
  changed: boolean;
}

export interface Variable {
  name: string;
  kind: "boolean" | "version" | "string";
  value: string;
}

export interface Verdicts {
  verdicts: PageVerdict[];
  printed: string;
  isCut: boolean;
}

export interface Viewport {
  first_frame?: number;
  memory?: [number, number];
  activation?: number;
}

export interface WasiOptions {
  arguments: string[];
  environment: string[];
  input: string;
  files: string[] | null;
}

export interface WatPiece {
  span: PageSpan | null;
  place: Place | null;
  tokens: ([string, string])[];
}

export interface Wax {
  text: string;
  links: ([string, Place])[];
  starts: number[];
  ends: number[];
  silent: number[];
}

export interface Window {
  first: number;
  count: number;
  toggled: Record<string, boolean>;
  focus: Focus | null;
}

export interface Wrote {
  kind: "wrote";
  handle: number;
  at: number;
  data: string;
}
