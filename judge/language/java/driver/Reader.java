package judge.driver;

import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;

/**
 * Reads JSON that judge has checked, so commas and colons are only passed over. A value of another
 * kind than is asked for is an IllegalArgumentException, and a number that does not fit is an
 * ArithmeticException.
 */
final class Reader {
    private static final int DIGITS_THAT_FIT = 18;
    private static final int SHOWN_BYTES = 40;

    private final byte[] bytes;
    private int at;
    private int valueStart;

    Reader(byte[] bytes) {
        this.bytes = bytes;
    }

    /** Returns the first byte of the next token. */
    int peek() {
        while (bytes[at] <= ' ' || bytes[at] == ',' || bytes[at] == ':') {
            at++;
        }
        valueStart = at;
        return bytes[at];
    }

    boolean take(char bracket) {
        boolean isThere = peek() == bracket;
        at += isThere ? 1 : 0;
        return isThere;
    }

    void expect(char bracket) {
        if (!take(bracket)) {
            throw new IllegalArgumentException();
        }
    }

    boolean takeNull() {
        boolean isThere = peek() == 'n';
        at += isThere ? "null".length() : 0;
        return isThere;
    }

    /** Returns the text of the value that was last looked at, for a message. */
    String lastValue() {
        int end = Math.max(valueEnd(valueStart), valueStart + 1);
        int size = Math.min(end - valueStart, SHOWN_BYTES);
        String shown = new String(bytes, valueStart, size, StandardCharsets.UTF_8);
        return valueStart + size < end ? shown + "..." : shown;
    }

    /** Counts the items that are left in the open array, and takes nothing. */
    int countItems() {
        int count = 0;
        for (int end = at; bytes[end] != ']'; count++) {
            end = valueEnd(bytes[end] == ',' ? end + 1 : end);
        }
        return count;
    }

    private int valueEnd(int start) {
        int depth = 0;
        int end = start;
        for (; end < bytes.length; end++) {
            byte next = bytes[end];
            if (next == '"') {
                end = closingQuote(end + 1);
            } else if (next == '[' || next == '{') {
                depth++;
            } else if (next == ']' || next == '}') {
                if (depth-- == 0) {
                    break;
                }
            } else if (depth == 0 && (next == ',' || next == '\n')) {
                break;
            }
        }
        return end;
    }

    private int closingQuote(int start) {
        int end = start;
        while (bytes[end] != '"') {
            end += bytes[end] == '\\' ? 2 : 1;
        }
        return end;
    }

    /** Takes a number, true or false, and returns it as it is written. */
    String word() {
        peek();
        at = valueEnd(valueStart);
        return new String(bytes, valueStart, at - valueStart, StandardCharsets.ISO_8859_1);
    }

    boolean bool() {
        if (peek() != 't' && peek() != 'f') {
            throw new IllegalArgumentException();
        }
        return word().equals("true");
    }

    long integer(long lowest, long highest) {
        boolean isNegative = peek() == '-';
        int start = isNegative ? at + 1 : at;
        int end = start;
        long value = 0;
        for (; bytes[end] >= '0' && bytes[end] <= '9'; end++) {
            value = value * 10 + (bytes[end] - '0');
        }
        boolean isPlain = bytes[end] != '.' && bytes[end] != 'e' && bytes[end] != 'E';
        if (isPlain && end > start && end - start <= DIGITS_THAT_FIT) {
            at = end;
            value = isNegative ? -value : value;
        } else {
            value = new BigDecimal(word()).longValueExact();
        }
        if (value < lowest || value > highest) {
            throw new ArithmeticException();
        }
        return value;
    }

    int int32() {
        return (int)integer(Integer.MIN_VALUE, Integer.MAX_VALUE);
    }

    /** Takes a link of a table. Nearly all are one digit. */
    int link() {
        return peek() == '-' ? int32() : bytes[at++] - '0';
    }

    String string() {
        expect('"');
        String written = new String(bytes, at, closingQuote(at) - at, StandardCharsets.UTF_8);
        at = closingQuote(at) + 1;
        return written.indexOf('\\') < 0 ? written : unescape(written);
    }

    private static String unescape(String written) {
        StringBuilder text = new StringBuilder(written.length());
        for (int i = 0; i < written.length(); i++) {
            if (written.charAt(i) != '\\') {
                text.append(written.charAt(i));
            } else if (written.charAt(++i) == 'u') {
                text.append((char)Integer.parseInt(written, i + 1, i + 5, 16));
                i += 4;
            } else {
                int known = "bfnrt".indexOf(written.charAt(i));
                text.append(known < 0 ? written.charAt(i) : "\b\f\n\r\t".charAt(known));
            }
        }
        return text.toString();
    }
}
