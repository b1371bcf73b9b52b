using System;
using System.Diagnostics;
using System.IO;
using System.Reflection;
using System.Runtime.Loader;
using System.Text;
using System.Threading;
using Microsoft.Win32.SafeHandles;

namespace Judge;

/// <summary>
/// <c>Host PROGRAM STACK_MB ARGUMENT...</c> starts the runtime, and then runs one case of a program
/// on a thread with a large stack. An uncaught exception in any thread becomes a reply.
/// </summary>
static class Host
{
    const int ReplyDescriptor = 3;
    const int LauncherDescriptor = 4;
    const int OwnArguments = 2;
    const int MostCauses = 4;
    const int MostFrames = 12;
    const string LibraryAssembly = "judge_library";

    static readonly FileStream Reply = Open(ReplyDescriptor, FileAccess.Write);
    // This is made ahead, as there may be no room to make it when it is needed.
    static readonly byte[] OutOfMemory = Encoding.UTF8.GetBytes("\nM\n");
    static Assembly solver;

    static FileStream Open(int descriptor, FileAccess access) =>
        new(new SafeFileHandle(descriptor, ownsHandle: false), access, bufferSize: 0);

    static void Main(string[] arguments)
    {
        AssemblyLoadContext.Default.Resolving += LoadFromLibraries;
        solver = AssemblyLoadContext.Default.LoadFromAssemblyPath(arguments[0]);
        AppDomain.CurrentDomain.UnhandledException += (_, failure) =>
            Report((Exception)failure.ExceptionObject);
        MethodInfo main = solver.EntryPoint;
        object[] given = main.GetParameters().Length > 0 ? [arguments[OwnArguments..]] : null;
        int stackBytes = (int)Math.Min(long.Parse(arguments[1]) << 20, int.MaxValue);
        Thread thread = new(() => Run(main, given), stackBytes);
        if (AwaitCase())
        {
            thread.Start();
        }
    }

    static Assembly LoadFromLibraries(AssemblyLoadContext context, AssemblyName name)
    {
        foreach (string folder in Environment.GetEnvironmentVariable("JUDGE_LIBRARIES").Split(':'))
        {
            string path = $"{folder}/{name.Name}.dll";
            if (File.Exists(path))
            {
                return context.LoadFromAssemblyPath(path);
            }
        }
        return null;
    }

    static bool AwaitCase()
    {
        // Setting up the console is part of the start-up, which is not charged.
        Console.Out.Flush();
        GC.KeepAlive(Console.In);
        FileStream launcher = Open(LauncherDescriptor, FileAccess.ReadWrite);
        launcher.Write("ready\n"u8);
        return launcher.ReadByte() >= 0;
    }

    static void Run(MethodInfo main, object[] arguments)
    {
        if (main.Invoke(null, BindingFlags.DoNotWrapExceptions, null, arguments, null) is int code)
        {
            Environment.ExitCode = code;
        }
    }

    static void Report(Exception thrown)
    {
        lock (Reply)
        {
            try
            {
                Reply.Write(Describe(thrown));
            }
            catch (OutOfMemoryException)
            {
                Reply.Write(OutOfMemory);
            }
            Environment.Exit(1);
        }
    }

    static byte[] Describe(Exception thrown)
    {
        if (thrown.GetBaseException() is OutOfMemoryException)
        {
            return OutOfMemory;
        }
        StringBuilder reply = new();
        for (int i = 0; thrown != null && i < MostCauses; i++, thrown = thrown.InnerException)
        {
            reply.Append(i == 0 ? "\n!" : "\ncaused by ");
            reply.Append($"{thrown.GetType().Name}: {thrown.Message}");
            AddFrames(reply, thrown);
        }
        return Encoding.UTF8.GetBytes(reply.ToString());
    }

    static void AddFrames(StringBuilder reply, Exception thrown)
    {
        int shown = 0;
        string last = null;
        foreach (StackFrame frame in new StackTrace(thrown, fNeedFileInfo: true).GetFrames())
        {
            Assembly owner = frame.GetMethod()?.Module.Assembly;
            if (owner != solver && owner?.GetName().Name != LibraryAssembly)
            {
                continue;
            }
            // A method's checks of indices and of overflow share one exit, which has no line.
            bool isLost = last == null && frame.GetILOffset() <= 0 &&
                          thrown is IndexOutOfRangeException or ArithmeticException;
            string line = Describe(frame, isLost);
            if (line == null)
            {
                continue;
            }
            if (line != last && shown++ == MostFrames)
            {
                reply.Append("\n  ...");
                return;
            }
            reply.Append(line == last ? "" : "\n  at " + line);
            last = line;
        }
    }

    // The names that the compiler makes up have a "<".
    static string Describe(StackFrame frame, bool isLineLost)
    {
        string name = $"{frame.GetMethod().DeclaringType?.Name}.{frame.GetMethod().Name}";
        if (frame.GetFileName() == null)
        {
            return name.Contains('<') ? null : name;
        }
        string place = Path.GetFileName(frame.GetFileName()) +
                       (isLineLost ? "; --debug shows the line" : $":{frame.GetFileLineNumber()}");
        return name.Contains('<') ? place : $"{name} ({place})";
    }
}
