import { Icon } from "../ui/Icon";
import { theme, toggleTheme } from "./theme";

export function ThemeButton() {
  const isDark = theme.value === "dark";
  const label = `Switch to the ${isDark ? "light" : "dark"} theme`;
  return (
    <button type="button" class="quiet" aria-label={label} title={label} onClick={toggleTheme}>
      <Icon name={isDark ? "sun" : "moon"} />
    </button>
  );
}
