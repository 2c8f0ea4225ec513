/** A fault in the project, as tfrun serve reports it. */
interface Problem {
  file?: string;
  line?: number;
  message: string;
}

/** A result of search. In title and excerpt, every second part is a match. */
interface SearchHit {
  url: string;
  place: string;
  title: string[];
  excerpt: string[];
}

/** The search index, which the build puts before the scripts of assets/search. */
declare const pages: {
  url: string;
  title: string;
  label: string;
  section: string;
  entries: [anchor: string, title: string, text: string][];
}[];

interface Window {
  tfrun: {
    reload(): Promise<void>;
    showProblems(problems: Problem[]): void;
    search?(query: string): SearchHit[];
  };
}
