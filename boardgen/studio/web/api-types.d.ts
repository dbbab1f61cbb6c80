// biome-ignore-all format: docs/make_message_types.py generates this from boardgen.studio.messages.

interface CanvasNode extends NodeGeometry {
  role_key: "start" | "goal" | "exit" | "spawn" | null;
  item: string | null;
  hide: boolean;
  noisy: boolean;
  inks: string[];
}

interface CanvasEdge {
  from: string;
  to: string;
  length: number;
  kind: "open" | "door" | "stairs" | "vent" | "window" | "wall";
  locked: string | null;
  one_way: boolean;
}

interface GuardStart {
  number: number;
  node: string;
}

interface Patrol {
  name: string;
  ink: string;
  text: string;
  kind: "loop" | "beat" | "destination";
  nodes: string[];
  guards: number;
  vision: number | null;
  speed: number;
  starts: GuardStart[];
}

interface Camera {
  name: string;
  letter: string;
  watches: string[][];
  off_with: string | null;
}

interface Room {
  name: string;
  nodes: string[];
  outdoor: boolean;
  ground: string | null;
  ink: string;
  rings: Point[][];
}

interface Floor {
  name: string;
  nodes: string[];
}

interface Cell {
  name: string;
  at: Point;
  terrain: "floor" | "wall" | "pit" | null;
}

interface TodoItem {
  words: string;
  tool: string;
}

interface CanvasData extends BoardGeometry {
  title: string;
  scale: string;
  step: number;
  inks: Record<"path" | "node" | "wall" | "floor", string>;
  nodes: CanvasNode[];
  cells: Cell[];
  paths: CanvasEdge[];
  patrols: Patrol[];
  cameras: Camera[];
  rooms: Room[];
  floors: Floor[];
  items: string[];
  vision: number;
  choices: Record<"colors" | "kinds" | "grounds", string[]>;
  to_do: TodoItem[];
}

interface SettingBase {
  id: string;
  mission: string;
  label: string;
  about: string;
  value: string;
  usual: string;
}

interface CheckboxSetting extends SettingBase {
  control: "tick";
  is_ticked: boolean;
}

interface ListSetting extends SettingBase {
  control: "list";
  options: string[];
}

interface NumberSetting extends SettingBase {
  control: "number";
  range: [number, number];
}

interface TextSetting extends SettingBase {
  control: "text" | "paragraphs";
}

type Setting = CheckboxSetting | ListSetting | NumberSetting | TextSetting;

interface SettingGroup {
  title: string;
  settings: Setting[];
}

interface Example {
  name: string;
  title: string;
}

interface StartChoices {
  examples: Example[];
  mechanics: string[];
  grades: ("easy" | "normal" | "hard")[];
  nodes: [number, number];
}

interface MissionLabel {
  mission: string;
  label: string;
}

interface Spec {
  title: string;
  choices: StartChoices | null;
  missions: MissionLabel[];
  settings: SettingGroup[];
  sheet: CanvasData | null;
}

interface SpecProblem {
  file: string;
  line: number;
  column: number;
  message: string;
  source: string;
}

interface MissionElement {
  name: string;
  nodes: string[];
  matters: boolean | null;
}

interface Interest {
  added: number | null;
  dull: string;
  parts: MissionElement[];
}

interface Proof {
  standing: "no way" | "by cards" | "always seen" | "unknown" | "unseen win" | "no stealth" | "no aim";
  words: string;
  is_final: boolean;
  replay?: Replay;
  interest?: Interest;
}

interface AdvisedChange {
  change: string;
  effect: string;
  can_apply: boolean;
}

interface Advice {
  is_working?: boolean;
  target?: "easy" | "normal" | "hard" | null;
  headline?: string;
  detail?: string;
  changes?: AdvisedChange[];
}

interface SessionState {
  tick: number;
  version: number;
  file: string;
  spec_id: string;
  mission: string;
  can_undo: boolean;
  can_redo: boolean;
  problems: SpecProblem[];
  is_whole: boolean;
  proof: Proof | null;
  advice: Advice | null;
  preview: number;
  is_built: boolean;
  is_fresh: boolean;
  spec?: Spec;
}

interface EditResult {
  notes: string[];
  made: string | null;
  news: SessionState;
}

interface PatrolColor {
  name: string;
  ink: string;
}

interface MapPreview {
  digest: string;
  proof: string | null;
  proposal: string;
  board: Board | null;
  colors: PatrolColor[];
  links: Record<string, [string, number][]>;
  exact: boolean;
  unplaced: number;
}

interface MissionPreview extends MapPreview, MissionLabel {
}

interface DeckPreview {
  title: string;
  count: number;
  backs: number;
  size: Point;
}

interface KitPreview extends MapPreview {
  revision: number;
  missions: MissionPreview[];
  title: string;
  warnings: string[];
  decks: DeckPreview[];
  sheets: number;
  papers: string[];
  sizes: Record<"cards" | "sheets", Point>;
}

interface BuildState {
  revision: number;
  file: string;
  problems: SpecProblem[];
  game: KitPreview | null;
}

interface VisibleNodes {
  seen: string[];
}

interface RouteStep {
  node: string;
  to: string | null;
  distance: number | null;
  line: Point[];
}

interface RouteSteps {
  routes: RouteStep[];
}

interface Move {
  to: string;
  throw: boolean;
}

interface Hint extends Move {
  words: string;
}

interface NarrationLine {
  guard: number | null;
  words: string;
}

interface ReplayedGame {
  rules: string;
  frames: Frame[];
  rounds: NarrationLine[][];
  moves: Move[];
  aim: string;
  outcome: "won" | "lost" | null;
  was_seen: boolean;
  alarm: string;
  stars: number;
  par: number | null;
  limit: number | null;
  hint: Hint | null;
}

interface GameState extends ReplayedGame {
  ways: string[];
}
