// What pages/lecture.py sends.
declare namespace Lecture {
  type Listed = { id: string; title: string; about: string; fault: string };

  interface Header extends Payload.Header {
    slides: Listed[];
    /** The id of the slide that `controls` edit, or empty if there are no slides. */
    selected: string;
    said: string;
    undo: boolean;
    redo: boolean;
    /** Empty if the lecture is too long for a link. */
    token: string;
    qr: { rows: string[]; is_dense: boolean } | null;
    /** The title, the downloads, and the sources of slides. */
    lecture_controls: Payload.Control[];
  }

  /** From ui/lectures/screens.py. A slide has a screen for each action that changes it. */
  interface Recording {
    slides: Record<string, { header: Lessons.Header; body: number }>[];
    /** In base64. */
    bodies: string[];
    explanations: Record<string, Payload.Explanation>;
  }
}
