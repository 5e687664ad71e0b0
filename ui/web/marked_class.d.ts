// What ui/homework/marking.py sends.
declare namespace Marking {
  type Cell = string | { text?: string; rich?: string; maths?: [string, string[]]; bar?: number; link?: string };
  type Table = { title: string; note: string; columns: string[]; rows: Cell[][] };

  interface Header extends Payload.Header {
    results: { summary: string; files: Table; report: Table[]; students: Table } | null;
  }
}
