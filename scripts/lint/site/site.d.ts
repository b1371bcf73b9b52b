// What a TypeScript solver takes for granted, for the compiler that lints it.

declare class ListNode {
    val: number;
    next: ListNode | null;
    constructor(val?: number, next?: ListNode | null);
}

declare class TreeNode {
    val: number;
    left: TreeNode | null;
    right: TreeNode | null;
    constructor(val?: number, left?: TreeNode | null, right?: TreeNode | null);
}

declare const _: any;
declare const Deque: any;
declare const MaxPriorityQueue: any;
declare const MinPriorityQueue: any;
declare const PriorityQueue: any;
declare const Queue: any;
