/** The link to what is on screen. */

import { computed } from "@preact/signals";
import { wax } from "../languages";
import { isOverLimit, MAX_SOURCE_BYTES } from "../limits";
import { lessonId, lessonPart, packedCourse } from "../page/lesson";
import {
  documents,
  hasFiles,
  moduleDocument,
  modules,
  project,
  projectSize,
  shownDocument,
  text,
} from "../project/state";
import { codeSum, settingsSum, sumOf, unlessPath } from "./checksum";
import { encodeText } from "./codec";
import { escapeValue } from "./escapes";
import { parseFragment } from "./fragment";
import { type LinkKey, linkKeys } from "./keys";
import { FILES, storedKind, storedText } from "./stored";

/** Firefox refuses a longer address, and Chromium one of twice that. */
export const MAX_LINK_CHARACTERS = 1_000_000;

const spelled = (pairs: (string | false | undefined)[][]) =>
  pairs.map(([name, value]) => (value ? `&${name}=${value}` : "")).join("");
const written = (keys: LinkKey[]) => keys.map((key) => [key.name, key.write()]);

const sharedFragment = computed(() => {
  const [kind, shown] = [storedKind(project.value), shownDocument.value];
  const isLaterModule = !shown.isModule && modules.value.indexOf(moduleDocument.value) > 0;
  return spelled([
    ["dir", kind !== wax.id && kind],
    ["file", shown !== documents.value[0] && escapeValue(shown.name.value)],
    ["module", isLaterModule && escapeValue(moduleDocument.value.name.value)],
    ...written(linkKeys.filter(({ isLocal }) => !isLocal)),
  ]);
});

export const localFragment = () => spelled(written(linkKeys.filter(({ isLocal }) => isLocal)));

/** All the settings, as a draft stores them: "&name=value" for each. */
export const settingsFragment = computed(() => sharedFragment.value + localFragment());

const packedText = computed(() => encodeText(storedText(project.value)));
const packedSum = computed(() => codeSum({ code: packedText.value, course: packedCourse.value }));

export function pageAddress(): string {
  return location.href.split("#")[0];
}

export function currentLink(): string {
  const settings = sharedFragment.value.replace(`&dir=${FILES}`, "");
  // It comes before the settings, so that it is still there if they are cut short.
  const sum = `&sum=${packedSum.value}${settingsSum(parseFragment(settings))}`;
  return `${pageAddress()}#${hasFiles.value ? FILES : "code"}=${packedText.value}${sum}${settings}`;
}

/** `currentLink`, unless it is too long to open, or its text is past the limit. */
export function usableLink(): string | null {
  if (text.value.length > MAX_SOURCE_BYTES / 3 && isOverLimit(text.value.toString())) return null;
  if (hasFiles.value && projectSize.value > MAX_SOURCE_BYTES) return null;
  const link = currentLink();
  return link.length <= MAX_LINK_CHARACTERS ? link : null;
}

/** The open lesson with nobody's code, unless that is too long to open. */
export function lessonLink(part: string | undefined): string | null {
  const course = packedCourse.value;
  const sum = unlessPath(course) && sumOf({ course });
  const keys = Object.entries({ course, sum, lesson: lessonId.value, part });
  const pairs = keys.map(([name, value]) => [name, value && escapeValue(value)]);
  const link = `${pageAddress()}#${spelled(pairs).slice(1).replaceAll("%2F", "/")}`;
  return link.length <= MAX_LINK_CHARACTERS ? link : null;
}

/** What a student should get of the open lesson: the exercise in place of its marking. */
export function handoutLink(): string | null {
  const isExercise = lessonPart.value === "exercise" || lessonPart.value === "marking";
  return lessonLink(isExercise ? "exercise" : undefined);
}
