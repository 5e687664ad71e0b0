// What pages/lesson.py sends.
declare namespace Lessons {
  interface Choice {
    text: string;
    options: { text: string; right: boolean; feedback: string }[];
    why: string;
    chosen: number | null;
  }

  interface Task {
    text: string;
    hint: string;
    status: string;
    is_done: boolean;
  }

  interface Questions {
    place: number;
    verdicts: ("" | "right" | "wrong")[];
    question: Ideas.Question;
  }

  interface Header extends Payload.TopicHeader {
    outline: string[];
    topics?: { group: string; stem: string; title: string }[];
    deck: string;
    topic: string;
    place: number;
    moment: string;
    presents: boolean;
    text: string;
    choice?: Choice;
    task?: Task;
    questions?: Questions;
    can_restart: boolean;
    look?: { working: string; result: boolean; highlight: boolean; play: boolean; predict: boolean; is_still: boolean };
    simulator?: string;
    editor?: string;
  }
}
