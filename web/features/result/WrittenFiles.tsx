import { useState } from "preact/hooks";
import { preview } from "../../core/compiler/state";
import { written } from "../../core/run/state";
import { download } from "../../ui/download";
import { byteSize } from "../../ui/format";

const SHOWN_BYTES = 20_000;

/** The files that a WASI program made or changed. */
export function WrittenFiles() {
  const files = written.value.toSorted(([a], [b]) => a.localeCompare(b));
  if (files.length === 0) return null;
  return (
    <ul class="written-files" aria-label="Files written">
      {files.map(([path, bytes]) => (
        <WrittenFile key={path} {...{ path, bytes }} />
      ))}
    </ul>
  );
}

function WrittenFile({ path, bytes }: { path: string; bytes: Uint8Array<ArrayBuffer> }) {
  const [isOpen, setOpen] = useState(false);
  return (
    <li>
      <details onToggle={(event) => setOpen(event.currentTarget.open)}>
        <summary>
          Wrote <code>{path}</code>, {byteSize(bytes.length)}
        </summary>
        {isOpen && <Preview bytes={bytes} />}
      </details>
      <button
        disabled={preview.value !== null}
        type="button"
        class="quiet small"
        aria-label={`Download ${path}`}
        onClick={() => download(bytes, path.slice(path.lastIndexOf("/") + 1))}
      >
        Download
      </button>
    </li>
  );
}

function Preview({ bytes }: { bytes: Uint8Array }) {
  const start = bytes.subarray(0, SHOWN_BYTES);
  if (start.includes(0)) return <p class="result-note">It is not text.</p>;
  return (
    <>
      <pre>{new TextDecoder().decode(start)}</pre>
      {bytes.length > SHOWN_BYTES && <p class="result-note">Download it to see the rest.</p>}
    </>
  );
}
