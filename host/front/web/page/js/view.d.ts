/** A view draws itself in `root`. `argument` is the rest of the address, and `signal` aborts when the user leaves. */
export type View = (root: HTMLElement, argument: string, signal: AbortSignal) => Promise<void>;
