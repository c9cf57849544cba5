import { computed, type ReadonlySignal, signal } from "@preact/signals";
import { useLayoutEffect } from "preact/hooks";
import type {
  Exact,
  Method,
  Params,
  Reply,
  Request,
  Response,
} from "../../workers/protocols/compiler";
import type { Job } from "./connection";
import { type Input, input } from "./state";

/**
 * While someone types, most texts have errors and so no module. The last answer stays, stale,
 * for this long, so that views do not flash empty between keystrokes.
 */
const LINGER_MS = 900;

interface Question {
  input: Input;
  params: object;
}

/** The queries that something is showing, in the order that they are answered. */
export const watchedQueries = signal<Query<Method>[]>([]);

/**
 * A bridge request whose answer is kept up to date. While it is watched it is asked again
 * whenever the program, or a signal that `params` reads, changes; the latest question wins.
 */
export class Query<M extends Method, P extends Params<M> = Params<M>> {
  /** The latest answer. Its value is null when the text has no module. */
  readonly answer = signal<(Response<Reply<M>> & Question) | null>(null);
  readonly question = computed<Question>(() => ({
    input: this.about.value,
    params: this.params(),
  }));
  /** Whether the answer belongs to an earlier text, so that its offsets must not be used. */
  readonly isStale = computed(() => this.answer.value?.input !== this.about.value);
  /** Whether a newer answer is on its way. */
  readonly isPending = computed(() => this.answered.value !== this.question.value);

  private readonly answered = signal<Question | null>(null);
  private asked: Question | null = null;
  private lingering = 0;
  private readonly params: () => object;

  constructor(
    readonly method: M,
    params: () => Exact<M, P>,
    private readonly about: ReadonlySignal<Input> = input,
  ) {
    this.params = params;
  }

  /** Keeps the answer up to date, until the function that this returns is called. */
  watch(): () => void {
    watchedQueries.value = [...watchedQueries.peek(), this];
    return () => {
      const rest = [...watchedQueries.peek()];
      rest.splice(rest.indexOf(this), 1);
      watchedQueries.value = rest;
    };
  }

  /** The job that brings the answer up to date, unless it has been sent already. */
  nextJob(): Job | null {
    const question = this.question.peek();
    if (question === this.asked) return null;
    this.asked = question;
    return {
      request: this.request(question),
      done: (response) => this.receive(question, response),
    };
  }

  /** Takes the answer from elsewhere than the worker, if `find` has it, and says whether it did. */
  answerFrom(find: (request: Request) => Response | null): boolean {
    const question = this.question.peek();
    const response = question !== this.asked && find(this.request(question));
    if (!response) return false;
    this.asked = question;
    this.receive(question, response);
    return true;
  }

  askAgain(): void {
    this.asked = null;
  }

  /** Takes back an answer that must not be shown, even as stale. */
  forget(): void {
    clearTimeout(this.lingering);
    this.asked = this.answer.value = this.answered.value = null;
  }

  private request({ input, params }: Question): Request {
    return { method: this.method, document: input.document.id, params };
  }

  private receive(question: Question, response: Response): void {
    const accept = () => {
      this.answer.value = { ...(response as Response<Reply<M>>), ...question };
      this.answered.value = question;
    };
    clearTimeout(this.lingering);
    const emptiesTheView = response.value === null && this.answer.peek()?.value != null;
    if (emptiesTheView) this.lingering = window.setTimeout(accept, LINGER_MS);
    else accept();
  }
}

/** Watches a query for as long as the component is shown, and gives its latest value. */
export function useQuery<M extends Method>(query: Query<M>): Reply<M> | null {
  useLayoutEffect(() => query.watch(), [query]);
  return query.answer.value?.value ?? null;
}
