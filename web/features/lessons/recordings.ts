import { recordings } from "waxpad:tour";
import { builtRecordings } from "../../core/compiler/recordings";

// Their list comes with the lessons, so that it is not in everyone's first download.
builtRecordings.push(...recordings);
