import { languageNamed, languages } from "./languages";
import { language } from "./state";

export function LanguageMenu() {
  return (
    <select
      class="quiet"
      aria-label="Language"
      title="The language that the source is read as"
      value={language.value.id}
      onChange={(event) => {
        language.value = languageNamed(event.currentTarget.value);
      }}
    >
      {languages.map(({ id, label }) => (
        <option key={id} value={id}>
          {label}
        </option>
      ))}
    </select>
  );
}
