import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { inflated, packed } from "../packing";
import { BUILD, VERSION } from "../version";
import { Dialog } from "./common/Dialog";

export function Footer(): VNode {
  const [licences, setLicences] = useState<string | null>(null);
  const show = async (): Promise<void> =>
    setLicences(new TextDecoder().decode(await inflated(packed("licences"), "gzip")));
  return (
    <footer>
      Every figure is an exact fraction, rounded only to show. Nothing leaves this device. oddsmith is
      unofficial, and is not affiliated with or endorsed by Games Workshop. Version {VERSION} ({BUILD}).{" "}
      <button class="link" onClick={() => void show()}>
        Licences
      </button>
      {licences && (
        <Dialog title="The libraries in this page" onClose={() => setLicences(null)}>
          <pre>{licences}</pre>
        </Dialog>
      )}
    </footer>
  );
}
