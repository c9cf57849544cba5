import type { ComponentChildren } from "preact";
import { Icon, type IconName } from "./Icon";

export function Placeholder({ icon, children }: { icon?: IconName; children: ComponentChildren }) {
  return (
    <div class="placeholder">
      {icon && <Icon name={icon} />}
      <p>{children}</p>
    </div>
  );
}
