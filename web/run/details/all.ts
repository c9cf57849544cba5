import "./details.css";

export { CanvasView } from "./CanvasView";
export { takeControls } from "./controls";
export { History } from "./History";
export { MemoryView } from "./MemoryView";
export { Pace } from "./pace";
export { ValueTree } from "./ValueTree";
