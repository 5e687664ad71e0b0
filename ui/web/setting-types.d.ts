// What ui/homework/setting.py sends.
declare namespace Setting {
  interface Header extends Payload.Header {
    controls: Payload.Group[];
    /** Of the link for students. Empty until the private file is saved, or if the homework is too long. */
    token: string;
    preview_sheet?: Homework.Preview;
    preview_error?: string;
  }
}
