import "./notices.css";
import { compilerStatus, downloadedFraction } from "../core/compiler/state";
import { isPresenting } from "../core/page/layout";
import { dismissNotice, type Notice, notices } from "../core/page/notices";
import { Button } from "../ui/Button";
import { Icon } from "../ui/Icon";

export function Notices() {
  return (
    <div class="notices" data-testid="notice" role="status">
      {compilerStatus.value === "loading" && <Loading />}
      {Object.entries(notices.value).map(([topic, notice]) => (
        <Banner key={topic} topic={topic} notice={notice} />
      ))}
    </div>
  );
}

/** It floats, so that the page does not jump under someone's typing when it goes. */
function Loading() {
  const fraction = downloadedFraction.value;
  return (
    <div class="row notice-loading">
      <progress aria-label="Loading the compiler" value={0.05 + fraction * 0.85} />
      {fraction < 1 ? "Loading" : "Starting"} the compiler. You can type meanwhile.
    </div>
  );
}

function Banner({ topic, notice }: { topic: string; notice: Notice }) {
  const projected = isPresenting.value && notice.projected;
  const { tone, text, copyable, action }: Notice = projected
    ? { tone: notice.tone, text: projected }
    : notice;
  return (
    <div class={`row notice tone-${tone}`}>
      <Icon name={tone} />
      <p>{text}</p>
      {copyable && (
        <input
          readOnly
          aria-label="Text to copy"
          value={copyable}
          onFocus={(event) => event.currentTarget.select()}
        />
      )}
      {action && (
        <Button class="small" onClick={action.run}>
          {action.label}
        </Button>
      )}
      <Button
        icon="close"
        class="small quiet notice-dismiss"
        aria-label="Dismiss"
        onClick={() => dismissNotice(topic)}
      />
    </div>
  );
}
