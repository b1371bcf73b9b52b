"""One small solution in each language, and how a person would run it without judge."""
from dataclasses import dataclass


@dataclass(frozen=True)
class Sample:
    file: str
    comment: str
    function: str  # sums an array, as it would be pasted
    wrapper: str  # makes a program of the function, which goes in place of FUNCTION
    empty: str  # a program that does nothing
    build: tuple[str, ...]  # the plain compiler's command, if there is one
    run: tuple[str, ...]
    program: str = ""  # sums the numbers on its standard input
    set_up: tuple[str, ...] = ()  # run once, before anything is timed


NODE_PROGRAM = """
const words = require("fs").readFileSync(0, "utf8").trim().split(" ");
console.log(words.reduce((sum, word) => sum + Number(word), 0));
"""

SAMPLES = {
    "c": Sample(
        file="sum.c",
        comment="//",
        function="""
int total(int *nums, int numsSize) {
    int sum = 0;
    for (int i = 0; i < numsSize; i++) {
        sum += nums[i];
    }
    return sum;
}
""",
        wrapper="""
#include <stdio.h>
FUNCTION
int main(void) {
    printf("%d\\n", total((int[]){1, 2, 3}, 3));
}
""",
        empty="int main(void) {}",
        build=("cc", "-O2", "sum.c", "-o", "sum"),
        run=("./sum",),
        program="""
#include <stdio.h>
int main(void) {
    int sum = 0;
    for (int number; scanf("%d", &number) == 1;) {
        sum += number;
    }
    printf("%d\\n", sum);
}
""",
    ),
    "cpp": Sample(
        file="sum.cpp",
        comment="//",
        function="""
class Solution {
public:
    int total(vector<int>& nums) {
        return accumulate(nums.begin(), nums.end(), 0);
    }
};
""",
        wrapper="""
#include <bits/stdc++.h>
using namespace std;
FUNCTION
int main() {
    vector<int> nums{1, 2, 3};
    cout << Solution().total(nums) << "\\n";
}
""",
        empty="int main() {}",
        build=("c++", "-std=gnu++2b", "-O2", "sum.cpp", "-o", "sum"),
        run=("./sum",),
        program="""
#include <iostream>
int main() {
    int sum = 0;
    for (int number; std::cin >> number;) {
        sum += number;
    }
    std::cout << sum << std::endl;
}
""",
    ),
    "python": Sample(
        file="sum.py",
        comment="#",
        function="""
class Solution:
    def total(self, nums: list[int]) -> int:
        return sum(nums)
""",
        wrapper="FUNCTION\nprint(Solution().total([1, 2, 3]))\n",
        empty="",
        build=(),
        run=("plain/bin/python3", "sum.py"),
        program="print(sum(map(int, input().split())))\n",
        # Installed packages can hook into start-up and slow it several times over.
        set_up=("python3", "-m", "venv", "--without-pip", "plain"),
    ),
    "javascript": Sample(
        file="sum.js",
        comment="//",
        function="""
function total(nums) {
    return nums.reduce((sum, number) => sum + number, 0);
}
""",
        wrapper="FUNCTION\nconsole.log(total([1, 2, 3]));\n",
        empty="",
        build=(),
        run=("node", "sum.js"),
        program=NODE_PROGRAM,
    ),
    "typescript": Sample(
        file="sum.ts",
        comment="//",
        function="""
function total(nums: number[]): number {
    return nums.reduce((sum, number) => sum + number, 0);
}
""",
        wrapper="FUNCTION\nconsole.log(total([1, 2, 3]));\n",
        empty="",
        build=("esbuild", "sum.ts", "--outfile=sum.js"),
        run=("node", "sum.js"),
        program=NODE_PROGRAM,
    ),
    "java": Sample(
        file="Main.java",
        comment="//",
        function="""
class Solution {
    public int total(int[] nums) {
        int sum = 0;
        for (int number : nums) {
            sum += number;
        }
        return sum;
    }
}
""",
        wrapper="""
FUNCTION
class Main {
    public static void main(String[] arguments) {
        System.out.println(new Solution().total(new int[] {1, 2, 3}));
    }
}
""",
        empty="class Main { public static void main(String[] arguments) {} }",
        build=("javac", "Main.java"),
        run=("java", "-cp", ".", "Main"),
        program="""
import java.util.Scanner;
public class Main {
    public static void main(String[] arguments) {
        int sum = 0;
        for (Scanner input = new Scanner(System.in); input.hasNextInt();) {
            sum += input.nextInt();
        }
        System.out.println(sum);
    }
}
""",
    ),
    "kotlin": Sample(
        file="sum.kt",
        comment="//",
        function="""
class Solution {
    fun total(nums: IntArray): Int = nums.sum()
}
""",
        wrapper="FUNCTION\nfun main() = println(Solution().total(intArrayOf(1, 2, 3)))\n",
        empty="fun main() {}",
        build=("kotlinc", "sum.kt", "-include-runtime", "-d", "sum.jar"),
        run=("java", "-jar", "sum.jar"),
        program='fun main() = println(readln().split(" ").sumOf { it.toInt() })\n',
    ),
    "rust": Sample(
        file="sum.rs",
        comment="//",
        function="""
impl Solution {
    pub fn total(nums: Vec<i32>) -> i32 {
        nums.iter().sum()
    }
}
""",
        wrapper="""
struct Solution;
FUNCTION
fn main() {
    println!("{}", Solution::total(vec![1, 2, 3]));
}
""",
        empty="fn main() {}",
        build=("rustc", "--edition=2021", "-O", "sum.rs", "-o", "sum"),
        run=("./sum",),
        program="""
use std::io::Read;
fn main() {
    let mut text = String::new();
    std::io::stdin().read_to_string(&mut text).unwrap();
    let numbers = text.split_whitespace().map(|word| word.parse::<i32>().unwrap());
    println!("{}", numbers.sum::<i32>());
}
""",
    ),
    "go": Sample(
        file="sum.go",
        comment="//",
        function="""
func total(nums []int) (sum int) {
    for _, number := range nums {
        sum += number
    }
    return
}
""",
        wrapper="""
package main
import "fmt"
FUNCTION
func main() {
    fmt.Println(total([]int{1, 2, 3}))
}
""",
        empty="package main\nfunc main() {}",
        build=("go", "build", "-o", "sum", "sum.go"),
        run=("./sum",),
        program="""
package main
import ("bufio"; "fmt"; "os")
func main() {
    input, sum, number := bufio.NewReader(os.Stdin), 0, 0
    for {
        if _, err := fmt.Fscan(input, &number); err != nil {
            break
        }
        sum += number
    }
    fmt.Println(sum)
}
""",
    ),
}

# The C function, held up until it has used 5 ms of CPU time.
SLOW_C_FUNCTION = """
#include <time.h>

static long used_ns(void) {
    struct timespec used;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &used);
    return used.tv_sec * 1000000000L + used.tv_nsec;
}

int total(int *nums, int numsSize) {
    for (long start_ns = used_ns(); used_ns() - start_ns < 5000000;) {
    }
    int sum = 0;
    for (int i = 0; i < numsSize; i++) {
        sum += nums[i];
    }
    return sum;
}
"""
