// biome-ignore-all format: docs/make_message_types.py generates this from boardgen.report.page.messages.

type Point = [number, number];

interface NodeGeometry {
  name: string;
  code: string;
  label: string;
  role: string;
  at: Point;
}

interface GuardColors {
  color: string;
  ink: string;
  text: string;
}

interface BoardGeometry {
  paper: string;
  outline: string;
  radius: number;
  hexagon: Point[] | null;
  guards: GuardColors[];
}

interface Board extends BoardGeometry {
  size: Point;
  nodes: NodeGeometry[];
}

interface HeatLayer {
  title: string;
  about: string;
  scale: [string, string];
  cells: [number, string][];
}

interface GuardState {
  node: string;
  sees: string[];
  facing?: number;
  doing?: string;
  card?: string;
}

interface Frame {
  round: number;
  words: string;
  player: string | null;
  lives: number;
  loot: boolean;
  head_start: number;
  alert: string | null;
  countdown: number;
  curiosity: string | null;
  noise: string | null;
  coins: number;
  items: string[];
  goals: string[];
  filmed: string[];
  guards: GuardState[];
}

interface Replay {
  title: string;
  frames: Frame[];
}
