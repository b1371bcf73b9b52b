"""C# programs. The compiler is slow, so each solver serves many checks."""
import pytest

from harness import AMPLE_MS
from samples import DEEP

pytestmark = pytest.mark.needs("csharp")


def test_a_program_gets_each_verdict(suite):
    source = """\
        class P {
            static int Down(int n) => n == 0 ? 0 : 1 + Down(n - 1);
            static int Main(string[] words) {
                int n = int.Parse(Console.ReadLine());
                if (n == 0) Console.WriteLine(new List<int>().First());
                if (n == 1) Enumerable.Range(0, 1000).Select(_ => new long[1 << 20]).ToList();
                if (n == 2) return 3;
                if (n == 4) return words[n].Length;
                if (n == 3) for (int i = 0; i < 300; i++) Array.Fill(new byte[1 << 20], (byte)1);
                Console.WriteLine($"{Down(n)} é {Helper.Half(words.Length + 1)}");
                return 0;
            }
        }
        """
    cases = [(f"{n}\n", f"{n} é 0.5\n") for n in (DEEP, 0, 1, 2, 3, -1, 4)]
    helper = "class Helper { public static double Half(int x) => x / 2.0; }"
    suite.problem(cases, {"a.cs": source, "given/Helper.cs": helper}, support=["given/Helper.cs"],
                  time_limit_ms=AMPLE_MS, memory_limit_mb=64)
    result = suite.run().expect("AC", "RE", "MLE", "RE", "AC", "MLE", "RE")
    result.says("exited with code 3")
    assert result.cases[1]["message"].startswith("InvalidOperationException: ")
    assert result.cases[1]["detail"].strip() == "at P.Main (problems/p/a.cs:5)"
    assert result.cases[6]["detail"].endswith(("a.cs:8)", "a.cs; --debug shows the line)"))


def test_an_error_has_its_place(suite):
    result = suite.problem([("", "")], {"a.cs": "int x = 1;\nx = y;\n"}).run()
    assert result.says("problems/p/a.cs(2,5): error CS0103").run["verdict"] == "CE"


def test_a_solution_class_is_never_given_a_verdict(suite):
    source = "public class Solution { public int F(int x) => x + 1; }"
    suite.problem([([1], 2)], {"a.cs": source}).run().exits(4).says("csharp runs programs only")


def test_the_starter_compiles(suite):
    suite.problem([("", "")], {}).judge("new", "p", "--language", "csharp").exits(0)
    suite.run().passes()


def test_doctor_runs_the_self_test_or_gives_the_remedy(suite):
    doctor = "doctor", "--language", "csharp"
    suite.judge(*doctor).exits(0).says("ok       csharp ")
    suite.judge(*doctor, env={"DOTNET": "true"}).says("has no .NET SDK", "dotnet.microsoft.com")
