import "./popup.css";

/** For the click of a button whose `popovertarget` has the class `popup`. */
export function placePopup({ currentTarget }: MouseEvent): void {
  const button = currentTarget as HTMLButtonElement;
  const { left, right, bottom } = button.getBoundingClientRect();
  const { style } = button.popoverTargetElement as HTMLElement;
  style.setProperty("--left", `${left + scrollX}px`);
  style.setProperty("--right", `${right + scrollX}px`);
  style.setProperty("--bottom", `${bottom + scrollY}px`);
}
