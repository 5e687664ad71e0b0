// What Python sends to the browser. `tsc` checks the modules against these types, and
// tests/web/test_payload_types.py checks real payloads. The Python classes explain the fields.
declare namespace Payload {
  // ui/scene/values.py

  /** One value for each frame. */
  type Each<T> = { $each: T[]; $before?: T[] };
  type Bound<T> = T | Each<T>;
  type Label = string | { $rich: string };

  // ui/scene/future.py

  type Foreseen<T> = T & { ahead?: boolean; so_far?: Partial<T> };

  // ui/scene/marks.py

  /** A mark as Python sends it. */
  type Mark = Foreseen<FixedAttributes & { [Name in keyof MovingAttributes]: Bound<MovingAttributes[Name]> }>;
  /** A mark at one frame. */
  type MarkAtFrame = FixedAttributes & MovingAttributes;
  type DotShape = "circle" | "square" | "diamond" | "triangle" | "cross";
  type Handle = { type: "Handle"; key: unknown; drag: "" | "x" | "y" | "xy"; entry?: string };

  interface Selectable {
    id?: string;
    groups?: string[];
    pick?: string;
  }

  interface FixedAttributes extends Selectable {
    type: "Dot" | "Box" | "Text" | "Segment" | "Edge" | "Curve" | "Drawing" | "Raster";
    highlights?: string[];
    tween?: boolean;
    label_when_highlighted?: boolean;
    size?: number;
    handle?: Handle;
    follows?: string;
    caption_angle?: number;
    radius?: number;
    head?: "arrow" | "circle";
    bend?: number;
    label_at?: number;
    source?: string;
    target?: string;
    // Raster
    rows?: number;
    columns?: number;
    low?: number;
    high?: number;
    colours?: string[];
    smooth?: boolean;
    magnifies?: [dot: string, raster: string];
  }

  /** NaN arrives as null. */
  type Coordinates = Partial<Record<"x" | "y" | "z" | "r" | "w" | "h" | "x1" | "y1" | "x2" | "y2", number>>;

  interface MovingAttributes extends Coordinates {
    colour?: string;
    fill?: string;
    width?: number;
    opacity?: number;
    dashed?: boolean;
    shown?: boolean;
    label?: Label;
    label_colour?: string;
    bold?: boolean;
    tip?: string;
    shape?: DotShape;
    caption?: Label;
    flow?: number;
    // Text
    text?: Label;
    anchor?: "start" | "middle" | "end";
    dx?: number;
    dy?: number;
    // Curve
    xs?: number[];
    ys?: number[];
    zs?: number[];
    /** Of a raster, the number of columns. */
    upto?: number;
    // Drawing
    path?: string;
    angle?: number;
    scale?: number;
    /** A raster's levels, from 0 to 254, as bytes in base64. */
    values?: string;
  }

  // ui/scene/panels.py and tools.py

  type Key = Foreseen<{ type?: "Key"; label: Label; colour: string; shape?: DotShape | "line" | "dashed" | "area" }>;
  type Gestures = Partial<Record<`on_${"space" | "mark" | "drag" | "connect" | "type" | "stroke"}`, true>>;
  type Tool = Gestures & { type: "Tool"; name: string; hint: string; symbol?: string; colour?: string };
  type Cell = Foreseen<
    Selectable & { type?: "Cell"; text: Bound<Label>; colour?: Bound<string>; shade?: Bound<number> }
  >;
  type Row = Foreseen<Selectable & { type?: "Row"; cells: (Bound<Label> | Cell)[]; since?: number }>;
  type TableContent = { columns: Bound<Label>[]; rows: Row[]; row_headers: boolean };

  type Heading = Foreseen<{ title: Bound<Label>; legend: Key[]; tools: Tool[] }>;
  /** `data` and `layout` are in Plotly's own format. */
  type Chart = Heading & { type: "Chart"; marks: Mark[]; data: object[]; layout: object };
  type Diagram = Heading & { type: "Diagram"; marks: Mark[]; width: number; height: number };
  type Table = Heading & TableContent & { type: "Table"; marks?: undefined };
  type Panel = Chart | Diagram | Table;

  interface Scene {
    type: "Scene";
    panels: Panel[];
    arrange: "beside" | "above" | "row" | "stack";
    share: number;
    pace: number;
  }

  // ui/payload.py

  type Line = [template: number, slots: string[], highlight: string[]];
  type Working = { title: string; sentence: string; highlight: string[]; lines: Line[] };
  /** One working for each frame, and the MathML that their lines share. */
  type Workings = { working?: Working[]; templates?: string[] };

  /** The compressed part of a message. A problem with no result has only `scene` and `frames`. */
  interface Run extends Workings {
    scene: Scene;
    /** The step that each frame shows. */
    frames: number[];
    steps?: number;
    opening?: number;
    /** For each stride, such as "epoch": which of its stops each frame is, or −1. */
    strides?: Record<string, number[]>;
    summary?: string;
  }

  // ui/controls.py, ui/form.py and the other makers of a `Control`

  type Refusal = { text: string; message: string };
  type Options = [key: string, text: string][];

  interface Common<Type> {
    type: Type;
    name: string;
    label?: string;
    disabled?: boolean;
    error?: string;
    /** By cell. A box has one cell, whose name is empty. */
    refused?: Record<string, Refusal>;
  }

  type Text = Common<"text"> & { text: string; lines: number; help?: string; wraps?: boolean };
  type NumberBox = Common<"number"> & { text: string; placeholder: string; limits: [down: string, up: string] };
  type Slider = Common<"slider"> & { text: string; value: number; stops: number[] };
  type Choice = Common<"choice" | "segments"> & { options: Options; value: string };
  type Several = Common<"several" | "symbols"> & { options: Options; value: string[] };
  type Toggle = Common<"toggle"> & { value: boolean };
  type Button = Common<"button" | "download" | "upload"> & { help: string; plays?: boolean };
  type Link = Common<"link"> & { href?: string; help?: string; new_tab?: boolean };
  type Plain = Common<"note" | "storage">;
  type Token = "keyword" | "definition" | "number" | "string" | "comment" | "";
  type Code = Common<"code"> & { tokens: [Token, string][] };
  type TextTable = { title?: string; columns: string[]; rows: string[][] };
  type Steps = Common<"table"> & TextTable;
  type Sheet = Common<"sheet"> & { page?: string; note?: string };
  type Share = Common<"share"> & { query: string; page: string; is_stale: boolean };
  type Checking = Common<"checking"> & { rows: Answer[]; outcome: { text: string; name?: string }; more: boolean };
  type Group = Common<"row" | "column"> & { children?: Control[] };
  type Fold = Common<"fold"> & { open: boolean; children?: Control[] };

  interface Grid extends Common<"grid"> {
    cells: string[][];
    note?: string;
    /** The width of the empty row at the end, or 0 if there is none. */
    empty_row?: number;
    rows?: Label[];
    columns?: Label[];
    resizers?: { axis: "row" | "column"; by: number; limit: string }[];
  }

  type Input = Text | NumberBox | Slider | Choice | Several | Toggle | Grid | Checking | Pictures;
  type Control = Input | Button | Link | Plain | Code | Steps | Sheet | Share | Group | Fold;

  // ui/classroom/rows.py

  interface Answer {
    name: string;
    step: number;
    title: string;
    template: string;
    slots: string[];
    shown: "symbol" | "formula" | "working";
    expects: string;
    text: string;
    verdict: "right" | "carried" | "wrong" | "unclear";
    notes: string[];
  }

  // ui/session/session.py, ui/topic.py and pages/practice.py

  /** State for the browser to store, and the names of the parts that it needs. */
  type StoredRecord = { data: object; parts: string[] };

  /** The first line of every message. */
  interface Header {
    module: "topic" | "lesson" | "lecture" | "practice" | "worksheets" | `homework_${string}` | "glossary" | "home";
    visit: string;
    /** The number of the last event that Python has applied. */
    applied: number;
    address: string[];
    /** The keys of this page's records. */
    keys: string[];
    records: Record<string, StoredRecord>;
    /** By the name of a part, in base64. */
    contents: Record<string, string>;
    files: { number: number; name: string; content: string; is_packed: boolean }[];
    controls?: Control[];
    link_error?: string;
    /** Set by offline.js, not by Python. */
    offline?: boolean;
  }

  /** Text that leads to a control, inside these folds, or to another view. */
  type Pointer = { text?: string; control?: string; folds?: string[]; view?: string };

  interface TopicHeader extends Header {
    title: string;
    views: [name: string, title: string, isExtra: boolean][];
    view: string;
    work: string;
    question: string;
    locked: boolean;
    present: string;
    play: boolean;
    /** Changes whenever the run does. */
    scene: string;
    /** Changes when another example, link or file is opened. */
    opened: string;
    start: number;
    undo: boolean;
    redo: boolean;
    notice: string;
    incoming: boolean;
    /** The ids of the lecture's slides, once this visit has used it. */
    lecture?: string[];
    picked: Workings & { item: string; step: number };
    settings: (Pointer & { is_changed: boolean })[];
    warning: Pointer & { is_stale?: boolean };
    unsolved: Pointer;
    main?: Control[];
    below?: Control[];
    explanation?: Explanation;
    shortcuts?: [text: string, fold: string][];
  }

  /** HTML, from ui/explanations.py. */
  type Explanation = { text: string; notation: string };

  /** From pages/glossary.py. */
  type Term = { name: string; also: string[]; definition: string; topic: string; href: string };

  interface GlossaryHeader extends Header {
    terms: Term[];
  }
}
