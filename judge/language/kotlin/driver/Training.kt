// The compiler's classes are archived as it compiles this file, so the file uses the parts of the
// language that solvers commonly do. Nothing calls it.
package judge.training

import java.util.*
import judge.supplied.TreeNode
import kotlin.math.*

private data class Step(val at: Int, val cost: Long = 0) : Comparable<Step> {
    override fun compareTo(other: Step) = cost.compareTo(other.cost)
}

private class Training(private val size: Int) {
    private val seen = BooleanArray(size)
    private lateinit var costs: Array<LongArray>

    init {
        require(size > 0) { "the size is $size" }
    }

    fun search(edges: List<List<Int>>, start: Step?): Long {
        costs = Array(size) { LongArray(size) { Long.MAX_VALUE } }
        val queue = PriorityQueue<Step> { a, b -> a.at - b.at }
        queue.add(start ?: return -1)
        var most = 0L
        while (queue.isNotEmpty()) {
            val (at, cost) = queue.poll()!!
            if (at !in 0 until size || seen[at]) continue
            seen[at] = true
            most = max(most, cost)
            edges[at].forEach { queue += Step(it, cost + 1) }
        }
        return most
    }

    fun count(text: String): IntArray {
        val counts = HashMap<Char, Int>()
        fun note(letter: Char) {
            counts[letter] = counts.getOrDefault(letter, 0) + 1
        }
        for (i in text.lastIndex downTo 0) {
            when (val letter = text[i]) {
                in 'a'..'z', '_' -> note(letter)
                else -> break
            }
        }
        return counts.values.sortedBy { -it }.map { it * 2 }.toIntArray()
    }

    companion object {
        const val BASE = 10
    }
}

private fun depth(root: TreeNode?): Int = root?.let { 1 + max(depth(it.left), depth(it.right)) } ?: 0

private fun main() {
    val (size, at) = readln().split(" ").map(String::toInt)
    repeat(size) { println(Training(size).search(listOf(mutableListOf(at)), Step(Training.BASE))) }
}
