// What ui/ideas/attempt.py and diagrams.py send. Texts may have _{sub} and ^{super} scripts.
declare namespace Ideas {
  interface Picture {
    key: string;
    panel: Payload.Panel;
  }

  interface Question {
    id: string;
    type: "choose" | "predict" | "point" | "order" | "match" | "build";
    text: string;
    instruction: string;
    several: boolean;
    options: string[];
    prompts: string[];
    /** Places in `options`: those chosen, all in order, or one for each prompt, with −1 for none. */
    answer: number[];
    picture: Picture | null;
    can_check: boolean;
    notice: string;
    verdict: "" | "again" | "right" | "wrong";
    status: string;
    /** Feedback, by place in `prompts` if there are any, and otherwise in `options`. */
    faults: Record<string, string>;
    remarks: string[];
    controls?: Payload.Control[];
    undo?: boolean;
    /** Only once the question is finished. */
    solution?: { key: number[]; why: string; links: string[][] };
  }
}
