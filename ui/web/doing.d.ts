// What ui/homework/doing.py sends.
declare namespace Homework {
  /** By "question/line": a time in milliseconds, and the typed text or the chosen options. */
  type Entries = Record<string, [number, string | number[]]>;
  type Question = Practice.Question & { worth: string };
  type Progress = { title: string; state: Practice.State; given: number; wanted: number; unread: number };

  interface Work {
    student: string;
    is_confirmed: boolean;
    /** The place after the last question is the page for handing in. */
    place: number;
    store: string;
    entries: Entries;
    questions: Progress[];
    download: "none" | "current" | "outdated";
    file_name: string;
    question?: Question;
    /** Why the question cannot be shown. */
    error?: string;
  }

  interface DoingHeader extends Payload.Header {
    is_link: boolean;
    homework?: { title: string; instructions: string };
    work?: Work;
  }

  type Preview = { title: string; instructions: string; questions: Question[] };
}
