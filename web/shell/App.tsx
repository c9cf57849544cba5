import "./shell.css";
import { Notices } from "../notices/Notices";
import { Panes } from "./Panes";
import { PageState } from "./status";
import { Toolbar } from "./Toolbar";

export function App() {
  return (
    <>
      <Toolbar />
      <Notices />
      <Panes />
      <PageState />
    </>
  );
}
