import type { HexBytes, HexHeading } from "../../workers/protocols/requests.generated";
import "./listings.css";
import { lazyView } from "../../core/page/lazy";
import { bytesMode } from "../../core/page/registries";
import { Button } from "../../ui/Button";
import { counted } from "../../ui/format";
import { ViewBar } from "../../ui/ViewBar";
import { ModuleSize } from "./ModuleSize";
import { RowsView } from "./RowsView";
import { RowList } from "./row-list";

const MODES = ["Hex", "Sizes", "Treemap"] as const;

const rows = new RowList("listings.hex", (window) => window);
const SizesView = lazyView(async () => (await import("./SizesView")).SizesView);

export function BytesView() {
  return (
    <>
      <ViewBar>
        <div class="toggles choice">
          {MODES.map((each) => (
            <Button
              key={each}
              class="small quiet"
              aria-pressed={each === bytesMode.value}
              onClick={() => {
                bytesMode.value = each;
              }}
            >
              {each}
            </Button>
          ))}
        </div>
        <ModuleSize spell={(size) => counted(size, "byte")} />
      </ViewBar>
      {bytesMode.value === "Hex" ? (
        <Hex />
      ) : (
        <SizesView asTreemap={bytesMode.value === "Treemap"} />
      )}
    </>
  );
}

function Hex() {
  return (
    <RowsView
      list={rows}
      name="bytes"
      label="The module's bytes"
      noun="binary"
      isHeading={({ cells }) => "size" in cells}
    >
      {({ cells }) => ("size" in cells ? <HeadingRow {...cells} /> : <BytesRow {...cells} />)}
    </RowsView>
  );
}

function HeadingRow({ label, size, share }: HexHeading) {
  return (
    <>
      <span class="tree-label bytes-title" title={label}>
        {label}
      </span>
      <span class="bytes-size"> {counted(size, "byte")}</span>
      <span
        class="bytes-share"
        title={`${(100 * share).toFixed(1)}% of the file`}
        style={{ "--share": share }}
      />
    </>
  );
}

function BytesRow({ offset, hex, label, style, fault }: HexBytes) {
  return (
    <>
      <span class="bytes-offset">{offset.toString(16).padStart(6, "0")} </span>
      <span class="bytes-hex" data-fault={fault}>
        {hex}{" "}
      </span>
      <span class={`bytes-label syntax-${style}`} title={label}>
        {label}
      </span>
    </>
  );
}
