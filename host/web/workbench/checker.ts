import type { CheckRequest, Checked } from "./protocol";

/** Has texts compiled in a worker of its own, one at a time. */
export class Checker {
  private worker?: Worker;
  private queue: Promise<unknown> = Promise.resolve();
  private latest?: CheckRequest;

  /** Gives nothing if another request comes before this one is answered. */
  check(request: CheckRequest): Promise<Checked | undefined> {
    this.latest = request;
    const answer = this.queue.then(async () => {
      const checked = request === this.latest ? await this.ask(request) : undefined;
      return request === this.latest ? checked : undefined;
    });
    this.queue = answer;
    return answer;
  }

  private ask(request: CheckRequest): Promise<Checked> {
    const worker = (this.worker ??= new Worker(new URL("../worker/check-worker.ts", import.meta.url), {
      type: "module",
    }));
    worker.postMessage(request);
    return new Promise((resolve) => {
      worker.onmessage = ({ data }) => resolve(data);
      worker.onerror = (event) => {
        event.preventDefault();
        worker.terminate();
        this.worker = undefined;
        const text = `This could not be checked: ${event.message ?? "the compiler did not load."}`;
        resolve({ messages: [{ severity: "error", file: request.sources.main, line: 1, text }], words: new Map() });
      };
    });
  }
}
