// What ui/home.py sends, and what every page is told about the link that led to it.
declare namespace Payload {
  interface Header {
    /** How the visitor came here from another of the app's addresses. */
    arrival?: "opened" | "moved";
  }

  interface HomeHeader extends Header {
    /** Of the topics that have been practised. `time` is that of the latest result. */
    standings: (Practice.Standing & { time: number })[];
  }

  /** `picture` is the text of an SVG file. */
  type CourseEntry = { group: string; stem: string; title: string; teaser: string; picture: string };
  type CourseView = { title: string; question: string; href: string };

  /** The body of the home page's message. A term's `topic` is the `stem` of one of `topics`. */
  type Course = { topics: (CourseEntry & { views: CourseView[] })[]; tools: CourseEntry[]; terms: Term[] };
}
