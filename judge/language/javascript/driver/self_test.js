/** @param {number} x */
function f(x) {
    return x + 1;
}

module.exports = { f };
