import { signal } from "@preact/signals";

export interface Notice {
  text: string;
  isFailure: boolean;
  action?: { label: string; run: () => void };
}

export const notice = signal<Notice | null>(null);

export function tell(text: string, action?: Notice["action"]): void {
  notice.value = { text, isFailure: false, action };
}

export function fail(cause: unknown, action?: Notice["action"]): void {
  notice.value = { text: cause instanceof Error ? cause.message : String(cause), isFailure: true, action };
}
