/** A finished export: its file's ending, its contents, and what there is to say about it. */
export type Exported = [ending: string, data: Blob | string | Uint8Array, remark?: string];
