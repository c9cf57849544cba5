import { appended, NOTHING_PRINTED, type Printed } from "../../console/printed";
import { MAX_CONSOLE_CHARACTERS } from "../../limits";

// A program may never print or return again, and no timer fires while it runs. So the first
// output is sent at once; after that it is batched, so that it cannot flood the page.
const PROMPT_PIECES = 100;
const PROMPT_LINES = 1000;
const BATCH_MS = 40;

/** What a run prints. */
export class Output {
  private readonly decoder = new TextDecoder("utf-8", { ignoreBOM: true });
  private isInCharacter = false;
  private unsent = "";
  private messages = 0;
  private lastSent = 0;

  constructor(private readonly send: (printed: Printed) => void) {}

  write(text: string): void {
    this.endCharacter();
    this.add(text);
  }

  writeByte(byte: number): void {
    if (byte < 0x80) {
      this.write(String.fromCharCode(byte));
    } else {
      this.writeBytes(Uint8Array.of(byte));
    }
  }

  writeBytes(bytes: Uint8Array): void {
    this.isInCharacter = true;
    // The console would keep no more than this. A copy also suits a shared memory.
    this.add(this.decoder.decode(bytes.slice(-5 * MAX_CONSOLE_CHARACTERS), { stream: true }));
  }

  close(): void {
    this.endCharacter();
    this.flush();
  }

  /** Bytes that began a character and did not finish it show as U+FFFD. */
  private endCharacter(): void {
    if (this.isInCharacter) this.unsent += this.decoder.decode();
    this.isInCharacter = false;
  }

  private add(text: string): void {
    this.unsent += text;
    const isDue =
      this.messages < (text.endsWith("\n") ? PROMPT_LINES : PROMPT_PIECES) ||
      this.unsent.length > 2 * MAX_CONSOLE_CHARACTERS ||
      Date.now() - this.lastSent > BATCH_MS;
    if (isDue) this.flush();
  }

  private flush(): void {
    if (!this.unsent) return;
    this.send(appended(NOTHING_PRINTED, { text: this.unsent, isCut: false }));
    this.unsent = "";
    this.messages++;
    this.lastSent = Date.now();
  }
}
