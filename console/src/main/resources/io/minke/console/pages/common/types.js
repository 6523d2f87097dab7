// The shapes that docs/http-api.md and docs/dashboards.md describe.

/**
 * @typedef {{loginRequired: boolean, user: string, admin: boolean}} Who
 * @typedef {{view: HTMLElement, name: string, parameters: URLSearchParams, signal: AbortSignal, who: Who}} Page
 *
 * @typedef {{name: string, type: string}} Column
 * @typedef {string | number | boolean | null | (string | number | boolean | null)[]} Cell
 * @typedef {{columns: Column[], rows: Cell[][]}} Rows
 * @typedef {{rows: number, columns: number, hasRowLabels: boolean, hasColumnLabels: boolean}} MatrixShape
 * @typedef {{form: string, rowCount: number, columns: Column[], matrix?: MatrixShape, display?: string, chart?: Chart}} Head
 * @typedef {Head | {rows: Cell[][]}} Part
 * @typedef {Head & Rows} Value
 * @typedef {{name: string, values: (number | null)[]}} Series
 * @typedef {{kind: string, titles: string[], labels?: Cell[], series: Series[], stacked?: boolean, ownAxes?: boolean}} Chart
 *
 * @typedef {{rows: number, lagRows: number, stateBytes: number, lateRows: number}} GraphFigures
 * @typedef {GraphFigures & {fragments: number, busyNanos: number, blockedNanos: number, keys: number, warnings: string[]}} TaskFigures
 * @typedef {{name: string, id: number, status: string, reason: string, createdMillis: number, epoch: number, tasks: number, figures: GraphFigures | null}} GraphSummary
 * @typedef {{kind: string, name: string, inputs: number[], arguments: Record<string, string>, columns: Column[]}} Operator
 * @typedef {{node: string, reads: string, operators: number[], sendsTo: number[], writes: string[], figures: TaskFigures | null}} Task
 * @typedef {{millis: number, status: string, reason: string, epoch: number}} GraphEvent
 * @typedef {{table: string, offset: number, wholeAppend: boolean, inResult: boolean}} BadRow
 * @typedef {{millis: number, graph: GraphSummary, operators: Operator[], tasks: Task[], events: GraphEvent[], badRow: BadRow | null}} Graph
 * @typedef {{region: number, status: string, offset: number, bytes: number, createdMillis: number, finishedMillis: number, reason: string}} Checkpoint
 *
 * @typedef {{rows: number, bytes: number, endOffset: number | null, files: number | null}} Size
 * @typedef {{name: string, kind: string, node: string, raftGroup: number | null, replicas: string[], columnCount: number, size: Size | null}} TableSummary
 * @typedef {{millis: number, table: TableSummary, columns: Column[], keyColumns: string[], partitionedBy: string[], retentionMinutes: number, cacheSize: number, readers: string[], writers: string[]}} Table
 *
 * @typedef {{name: string, role: string, address: string, computeGroup: string, status: string, cpu: number, memory: number, tasks: number, startedMillis: number}} ClusterNode
 * @typedef {{id: number, leader: string, members: string[], changing: boolean, entriesBehind: Record<string, number>}} Group
 * @typedef {{nodes: ClusterNode[], groups: Group[]}} Cluster
 *
 * @typedef {{name: string, default?: string, values?: string[], query?: string}} Variable
 * @typedef {{title: string, kind: string, width?: number, x?: string, y?: string[], query?: string, every?: number, node?: string, table?: string, where?: Record<string, string>, rows?: number}} Panel
 * @typedef {{format?: number, title: string, variables?: Variable[], panels?: Panel[]}} Definition
 * @typedef {{name: string, revision: number, author: string, definition: Definition}} Dashboard
 */

export {};
