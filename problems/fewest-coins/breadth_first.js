const [, amount, ...values] = require("fs").readFileSync(0, "utf8").trim().split(/\s+/).map(Number);

// A map is visited in the order of insertion, so each total is first reached with the fewest coins.
const lastCoin = new Map([[0, 0]]);
for (const total of lastCoin.keys()) {
    for (const value of values) {
        if (total + value <= amount && !lastCoin.has(total + value)) {
            lastCoin.set(total + value, value);
        }
    }
}

/** @type {number[]} */
const coins = [];
let owed = amount;
for (let coin = lastCoin.get(owed); coin; coin = lastCoin.get(owed)) {
    coins.push(coin);
    owed -= coin;
}
console.log(coins.length || -1);
console.log(coins.join(" "));
