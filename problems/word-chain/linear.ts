// Keeps the words said so far in a set.
function solution(n: number, words: string[]): number[] {
    const said = new Set<string>([words[0]]);
    for (let at = 1; at < words.length; at++) {
        if (said.has(words[at]) || !words[at - 1].endsWith(words[at][0])) {
            return [(at % n) + 1, Math.floor(at / n) + 1];
        }
        said.add(words[at]);
    }
    return [0, 0];
}
