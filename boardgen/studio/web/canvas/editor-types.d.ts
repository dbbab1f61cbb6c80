// Declares the types that the editor and its tools share.

type Endpoints = [string, string];

type EditorSelection =
  | { kind: "nodes"; names: string[] }
  | { kind: "edge"; endpoints: Endpoints }
  | { kind: "patrol" | "room"; name: string }
  | { kind: "camera"; name: string; step: number };

/** The objects at one canvas position. */
interface Hit {
  position: Point;
  isShiftPressed: boolean;
  node?: CanvasNode;
  edge?: CanvasEdge;
  room?: Room;
  cell?: Cell;
  /** The nearest side between two floor hexes, and whether the position is on it. */
  side?: { endpoints: Endpoints; isNear: boolean };
}

interface Drag {
  move(hit: Hit): void;
  drop(hit: Hit): unknown;
}

interface Tool {
  /** The positions that the arrow keys move the cursor between. */
  cursorTargets: "nodes" | "edges" | "all" | "grid" | "cells";
  /** Unless this is true, a double click counts as one click. */
  acceptsDoubleClick?: boolean;
  getHint(): string;
  click(hit: Hit): unknown;
  /** If this returns no drag, the canvas pans. */
  startDrag?(hit: Hit): Drag | undefined;
  hover?(hit: Hit): void;
  /** Returns whether a multi-click operation is in progress. `finish` ends it. */
  isInProgress?(): boolean;
  finish?(): void;
}

type EditRequest = { edit: string } & Record<string, unknown>;
