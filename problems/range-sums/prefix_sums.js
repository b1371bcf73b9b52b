const numbers = require("fs").readFileSync(0, "utf8").trim().split(/\s+/).map(Number);
const [count, queries] = numbers;

const prefix = [0];
for (let i = 0; i < count; i++) {
    prefix.push(prefix[i] + numbers[2 + i]);
}

const ranges = numbers.slice(2 + count);
/** @type {number[]} */
const sums = [];
for (let i = 0; i < queries; i++) {
    sums.push(prefix[ranges[2 * i + 1]] - prefix[ranges[2 * i] - 1]);
}
console.log(sums.join(" "));
