// What pages/practice.py and ui/classroom/ send.
declare namespace Practice {
  interface Header extends Payload.Header {
    tab: "map" | "questions" | "exam";
    record: { changes: { id: string; clear: boolean; add: Result[] }[]; limit: number; is_received: boolean };
    /** Exactly one of these four is present. */
    map?: Overview;
    paper?: Paper;
    setup?: { groups: Group[]; chosen: string[] };
    exam?: Exam;
  }

  /** Only Python reads its other fields. */
  type Result = { id: string; time: number; [field: string]: unknown };
  type Level = "untried" | "weak" | "secure";
  type Standing = { topic: string; title: string; level: Level; detail: string; recent: number[] };
  type Group = { title: string; topics: Standing[] };
  type Mistake = { text: string; count: number; topic: string; title: string; only: string };

  interface Overview {
    groups: Group[];
    rule: string;
    advice: string;
    mistakes: Mistake[];
    missed: number;
    results: number;
    unfinished: { tab: string; text: string }[];
  }

  interface Line extends Payload.Answer {
    /** In an exam every line is "free": it can be filled in at any time. */
    state?: "done" | "asked" | "later" | "free";
    /** The first value, if it was wrong. */
    first_try?: string;
  }

  interface Calculation {
    text: string;
    givens: Payload.TextTable[];
    conventions: string[];
    diagram: Ideas.Picture;
    rows: Line[];
    how_to_type?: string;
    /** Where it is simulated. An exam withholds this until its end. */
    source?: { page: string; view: string; token: string };
  }

  type Question = { id: string; title: string; calculation?: Calculation; idea?: Ideas.Question };

  type State = "empty" | "begun" | "unreadable" | "answered" | "right" | "partly" | "wrong";

  interface Paper {
    heading: string;
    note: string;
    question: Question;
    progress: string;
    is_finished: boolean;
    standing: Standing;
  }

  interface Exam {
    place: number;
    question: Question;
    questions: { id: string; state: State }[];
    marks: string;
    warning: string;
    clock: { seconds_left: number; at: number };
    outcome?: {
      percent: number;
      right: number;
      is_time_up: boolean;
      revise: { topic: string; title: string; percent: number; numbers: number[]; mistakes: string[] }[];
    };
  }
}

declare namespace Payload {
  type PracticeHeader = Practice.Header;
}
