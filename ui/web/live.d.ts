// ui/previews.py, ui/rendering.py and ui/host/page.py
declare namespace Payload {
  interface Header {
    /** The least time from the request that this answers to the next preview. */
    preview_ms?: number;
    busy?: boolean;
  }

  interface TopicHeader {
    /** Some frames lack their working, until the player asks for it. */
    partial?: boolean;
  }

  interface Run {
    /** In a preview, the only frame that can be drawn. */
    frame: number | null;
  }

  interface PreviewHeader {
    /** The number of the request. */
    preview: number;
    /** The problem takes too long for a preview. */
    is_slow?: boolean;
  }
}
