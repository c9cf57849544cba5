import { languageNamed, languages, wasm } from "./languages";
import { language } from "./state";

export function LanguageMenu() {
  if (language.value === wasm) return null;
  const offered = languages.filter((candidate) => candidate !== wasm);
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
      {offered.map(({ id, label }) => (
        <option key={id} value={id}>
          {label}
        </option>
      ))}
    </select>
  );
}
