// The structure of a spec file. `make docs` generates this file from the declarations of the keys.
// biome-ignore-all format: the generator writes one line per key
export interface Spec {
  title?: string;
  author?: string;
  version?: string;
  license?: string;
  intro?: string;
  nodes?: Record<string, [number, number] | NodeSpec>;
  paths?: Array<[string, string, number?] | PathSpec>;
  hex?: HexSpec;
  tiles?: number | TilesSpec;
  patrols?: Record<string, Array<string> | PatrolSpec> | "auto" | number | Array<string>;
  destinations?: Record<string, Array<string> | DestinationSpec>;
  cameras?: Record<string, Array<Array<string> | string> | CameraSpec>;
  mission?: MissionSpec;
  rooms?: "auto" | Record<string, Array<string> | RoomSpec>;
  floors?: Record<string, Array<string>>;
  rules?: RulesSpec;
  decks?: Record<string, string | Array<string | Record<string, string | null>> | CustomDeckSpec | PatrolDeckSpec | PursuitDeckSpec | SearchDeckSpec>;
  automa?: AutomaSpec;
  font?: string | FontFileSpec | Array<string | FontFileSpec> | FontSpec;
  icons?: Record<string, string>;
  chapters?: Record<string, string>;
  tokens?: Record<string, number>;
  print?: PrintSpec;
  layout?: "auto" | "exact";
  scale?: string | number;
  theme?: "clean" | "blueprint" | "manor" | "bank" | "station" | "dungeon" | ThemeSpec;
  background?: string | BackgroundSpec;
  missions?: Array<string>;
  cover?: string | CoverSpec;
  story?: string;
  credits?: string;
  contents?: Array<string>;
  rulebook?: Array<string>;
  language?: string;
  wording?: string | Record<string, string>;
  words?: WordsSpec;
  format?: number;
}
export interface NodeSpec {
  at?: [number, number] | null;
  label?: string;
  role?: "start" | "goal" | "exit" | "spawn";
  pin?: boolean;
  item?: string;
  hide?: boolean;
  noisy?: boolean;
}
export interface PathSpec {
  from: string;
  to: string;
  length?: number;
  one_way?: boolean;
  kind?: "open" | "door" | "stairs" | "vent" | "window";
  locked?: string;
}
export interface HexSpec {
  grid?: string | Array<string>;
  size?: string | number;
  orientation?: "pointy" | "flat";
  arrows?: boolean;
  walls?: Array<Array<string>> | null;
  doors?: Array<Array<string>> | null;
  tiles?: number | TilesSpec;
}
export interface TilesSpec {
  count?: number;
}
export interface PatrolSpec {
  loop?: Array<string>;
  beat?: Array<string> | BeatSpec;
  via?: Array<string>;
  guards?: number;
  vision?: number;
  speed?: number;
  color?: string;
  symbol?: "plus" | "dot" | "star" | "moon" | "heart" | "bolt" | "bars" | "hourglass" | "square" | "ring" | "clover" | "triangle";
}
export interface BeatSpec {
  via: Array<string>;
}
export interface DestinationSpec {
  nodes: Array<string>;
  color?: string;
  symbol?: "plus" | "dot" | "star" | "moon" | "heart" | "bolt" | "bars" | "hourglass" | "square" | "ring" | "clover" | "triangle";
}
export interface CameraSpec {
  watches: Array<Array<string> | string>;
  off_with?: string;
}
export interface MissionSpec {
  goals?: "any" | "all" | number | Array<string>;
  rounds?: number;
  brief?: string;
  setups?: "auto" | SetUpsSpec;
}
export interface SetUpsSpec {
  easy?: SetUpSpec;
  hard?: SetUpSpec;
}
export interface SetUpSpec {
  guards?: Record<string, Array<string | Array<string>>>;
  lives?: number;
  coins?: number;
}
export interface RoomSpec {
  nodes: Array<string>;
  outdoor?: boolean;
  ground?: "boards" | "parquet" | "tiles" | "checks" | "marble" | "carpet" | "stone" | "cobbles" | "metal" | "panels" | "grating" | "rubber" | "concrete" | "earth" | "grass" | "gravel" | "paving" | "snow";
}
export interface RulesSpec {
  vision?: number;
  countdown?: number;
  lives?: number;
  metric?: "length" | "steps";
  coins?: number;
  hearing?: number;
  play?: "arrows" | "cards" | "both";
}
export interface CustomDeckSpec {
  cards: string | Array<string | Record<string, string | null>>;
  sheet?: string;
  columns?: Record<string, string>;
  stats?: string | Array<string>;
  hide?: string | Array<string>;
  template?: string | TemplateSpec;
  card?: string;
  landscape?: boolean;
  back?: string | BackSpec;
  color?: string;
}
export interface TemplateSpec {
  boxes: Array<BoxSpec>;
  card?: string;
  landscape?: boolean;
  optional?: string | Array<string>;
  aliases?: Record<string, string | Array<string>>;
}
export interface BoxSpec {
  at: Array<string>;
  text?: string;
  image?: string;
  panel?: PanelSpec;
  shape?: "rectangle" | "circle" | "diamond" | "hexagon" | "shield";
  radius?: string | number;
  fill?: string;
  tint?: number;
  opacity?: number;
  stroke?: string;
  stroke_width?: string | number;
  color?: string;
  font?: string | FontFileSpec | Array<string | FontFileSpec>;
  size?: string | number;
  bold?: boolean;
  italic?: boolean;
  align?: "left" | "center" | "centre" | "right";
  valign?: "top" | "middle" | "bottom";
  padding?: string | number;
  fit?: "contain" | "cover" | "stretch" | "shrink" | "none";
  snug?: boolean;
  turn?: 0 | 90 | 180 | 270;
  bleed?: string | number;
  if?: string | Array<string>;
  unless?: string | Array<string>;
  each?: "stat";
}
export interface PanelSpec {
  title?: string;
  type?: string;
  trigger?: string;
  text?: string;
  ruling?: string;
  stats?: boolean;
}
export interface FontFileSpec {
  file: string;
  style?: string;
}
export interface BackSpec {
  image?: string;
  color?: string;
  text?: string;
  bleed?: string | number;
  template?: string | TemplateSpec;
}
export interface PatrolDeckSpec {
  size?: number;
}
export interface PursuitDeckSpec {
  size?: number;
  ranges?: Array<number>;
  weights?: PursuitWeightsSpec;
}
export interface PursuitWeightsSpec {
  forward?: number;
  "forward-twice"?: number;
  rotate?: number;
  strafe?: number;
}
export interface SearchDeckSpec {
  size?: number;
  ranges?: Array<number>;
  weights?: SearchWeightsSpec;
}
export interface SearchWeightsSpec {
  forward?: number;
  pause?: number;
  left?: number;
  right?: number;
  reverse?: number;
}
export interface AutomaSpec {
  name?: string;
  cards: string | Array<string | Record<string, string | null>>;
  sheet?: string;
  columns?: Record<string, string>;
  stats?: string | Array<string>;
  hide?: string | Array<string>;
  template?: string | TemplateSpec;
  card?: string;
  landscape?: boolean;
  back?: string | BackSpec;
  piles?: Record<string, "rest" | Record<string, string | Array<string>>>;
  queue?: string | QueueSpec;
  triggers?: TriggersSpec;
  turn?: string | Array<string>;
  priorities?: Record<string, string | Array<string>>;
  tie_break?: string;
  print_cards?: boolean;
  hunger?: number | HungerSpec;
  centre?: string | Array<string>;
  move?: boolean | "objective" | "doorway" | "hero" | "centre" | Array<"objective" | "doorway" | "hero" | "centre">;
  move_pile?: string;
  spawn?: boolean | "empty" | "fewer" | "hunger" | "objective" | "centre" | "die" | Array<"empty" | "fewer" | "hunger" | "objective" | "centre" | "die">;
  items?: string | Array<string>;
  extra_draws?: string;
  unplayable?: "discard" | "replace" | "shuffle";
  discards?: "separate" | "shared";
  overriding_rule?: boolean | string;
  arbiter?: string;
}
export interface QueueSpec {
  from: string;
  limit?: number;
}
export interface TriggersSpec {
  from: string;
  draw?: number;
  when: string | Array<string>;
}
export interface HungerSpec {
  range: number;
  targets?: string | Array<string>;
  unlimited?: string | Array<string>;
}
export interface FontSpec {
  title?: string | FontFileSpec | Array<string | FontFileSpec>;
  body?: string | FontFileSpec | Array<string | FontFileSpec>;
}
export interface PrintSpec {
  paper?: string;
  card?: string;
  duplex?: "none" | "long-edge" | "short-edge" | "gutterfold";
  node?: string | number;
  board?: string;
  margin?: string | number;
  gap?: string | number;
  bleed?: string | number;
  back_offset?: Array<string | number>;
  dpi?: number;
  low_ink?: boolean;
}
export interface ThemeSpec {
  base?: "clean" | "blueprint" | "manor" | "bank" | "station" | "dungeon";
  paper?: string;
  grid?: string;
  frame?: string;
  text?: string;
  outline?: string;
  path?: string;
  node?: string;
  panel?: string;
  accent?: string;
  setting?: "plain" | "manor" | "bank" | "station" | "dungeon";
  wall?: string;
  trim?: string;
  wall_style?: "solid" | "brick" | "pillars" | "hull" | "stone" | "outline";
  border?: "line" | "scrolls" | "deco" | "hazard" | "blocks";
  outside?: "paper" | "lawn" | "street" | "drifts" | "rock" | "stars" | "boards" | "parquet" | "tiles" | "checks" | "marble" | "carpet" | "stone" | "cobbles" | "metal" | "panels" | "grating" | "rubber" | "concrete" | "earth" | "grass" | "gravel" | "paving" | "snow";
  indoors?: "boards" | "parquet" | "tiles" | "checks" | "marble" | "carpet" | "stone" | "cobbles" | "metal" | "panels" | "grating" | "rubber" | "concrete" | "earth" | "grass" | "gravel" | "paving" | "snow" | Array<"boards" | "parquet" | "tiles" | "checks" | "marble" | "carpet" | "stone" | "cobbles" | "metal" | "panels" | "grating" | "rubber" | "concrete" | "earth" | "grass" | "gravel" | "paving" | "snow">;
  outdoors?: "boards" | "parquet" | "tiles" | "checks" | "marble" | "carpet" | "stone" | "cobbles" | "metal" | "panels" | "grating" | "rubber" | "concrete" | "earth" | "grass" | "gravel" | "paving" | "snow" | Array<"boards" | "parquet" | "tiles" | "checks" | "marble" | "carpet" | "stone" | "cobbles" | "metal" | "panels" | "grating" | "rubber" | "concrete" | "earth" | "grass" | "gravel" | "paving" | "snow">;
  corridors?: "boards" | "parquet" | "tiles" | "checks" | "marble" | "carpet" | "stone" | "cobbles" | "metal" | "panels" | "grating" | "rubber" | "concrete" | "earth" | "grass" | "gravel" | "paving" | "snow";
  runner?: "none" | string;
  grounds?: Record<string, string>;
  pit?: "water" | "ice" | "chasm";
  furniture?: "none" | "plain" | "manor" | "bank" | "station" | "dungeon" | "altar" | "armchairs" | "barrels" | "bath" | "bed" | "bench" | "billiards" | "bones" | "bookcase" | "boulders" | "brazier" | "bunks" | "bush" | "cabinets" | "cable" | "cage" | "car" | "cauldron" | "chest" | "console" | "counter" | "crates" | "crystals" | "deposits" | "desk" | "dining" | "dish" | "drums" | "feast" | "fireplace" | "floe" | "flowerbed" | "fossil" | "fountain" | "generator" | "globe" | "gold" | "hedge" | "hydroponics" | "laboratory" | "leaves" | "lockers" | "mess" | "mushrooms" | "papers" | "piano" | "planet" | "plant" | "planter" | "pond" | "puddle" | "rug" | "safe" | "satellite" | "scanner" | "servers" | "showcase" | "snowcat" | "sofa" | "solar" | "statue" | "stove" | "straw" | "table" | "tanks" | "taxi" | "tomb" | "tree" | "urns" | "van" | "weapons" | "well" | Array<"none" | "plain" | "manor" | "bank" | "station" | "dungeon" | "altar" | "armchairs" | "barrels" | "bath" | "bed" | "bench" | "billiards" | "bones" | "bookcase" | "boulders" | "brazier" | "bunks" | "bush" | "cabinets" | "cable" | "cage" | "car" | "cauldron" | "chest" | "console" | "counter" | "crates" | "crystals" | "deposits" | "desk" | "dining" | "dish" | "drums" | "feast" | "fireplace" | "floe" | "flowerbed" | "fossil" | "fountain" | "generator" | "globe" | "gold" | "hedge" | "hydroponics" | "laboratory" | "leaves" | "lockers" | "mess" | "mushrooms" | "papers" | "piano" | "planet" | "plant" | "planter" | "pond" | "puddle" | "rug" | "safe" | "satellite" | "scanner" | "servers" | "showcase" | "snowcat" | "sofa" | "solar" | "statue" | "stove" | "straw" | "table" | "tanks" | "taxi" | "tomb" | "tree" | "urns" | "van" | "weapons" | "well">;
}
export interface BackgroundSpec {
  image: string;
  at?: [number, number];
  width?: number;
  fade?: number;
}
export interface CoverSpec {
  image: string;
  title?: "above" | "over" | "none";
}
export interface WordsSpec {
  guard?: string | NounSpec;
  player?: string | NounSpec;
  loot?: string | NounSpec;
}
export interface NounSpec {
  one: string;
  many?: string;
  article?: "a" | "an";
}
