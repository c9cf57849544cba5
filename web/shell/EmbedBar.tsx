import { Icon } from "../ui/Icon";
import "./embed.css";
import { withoutPreview } from "../core/links/preview";
import { currentLink } from "../core/links/program";
import { fullPageLink } from "../core/page/embed";

export function EmbedBar() {
  // The link is made again when it is about to be used, not on each keystroke.
  const refresh = ({ currentTarget }: { currentTarget: HTMLAnchorElement }) => {
    currentTarget.href = fullPageLink(currentLink());
  };
  return (
    <footer class="embed-bar">
      <a
        href={fullPageLink(withoutPreview(location.href))}
        target="_blank"
        rel="noopener"
        onFocus={refresh}
        onPointerDown={refresh}
        onClick={refresh}
      >
        <img src="icon.svg" alt="" width="16" height="16" />
        Open in Waxpad
        <Icon name="out" />
      </a>
    </footer>
  );
}
