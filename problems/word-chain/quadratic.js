/**
 * Looks for each word among all the words before it.
 * @param {number} n
 * @param {string[]} words
 * @return {number[]}
 */
function solution(n, words) {
    const fault = words.findIndex((word, at) => {
        const follows = at === 0 || words[at - 1].endsWith(word[0]);
        return !follows || words.slice(0, at).includes(word);
    });
    return fault < 0 ? [0, 0] : [(fault % n) + 1, Math.floor(fault / n) + 1];
}
