package judge.driver;

/** The driver cannot go on with a case. The message is the reply that says why. */
final class Refusal extends RuntimeException {
    private static final long serialVersionUID = 1;

    private Refusal(String reply) {
        super(reply);
    }

    static Refusal ofArgument(String cause) {
        return new Refusal("!" + cause);
    }

    static Refusal ofAnswer(String cause) {
        return new Refusal("?" + cause);
    }

    static Refusal ofSource(String cause) {
        return new Refusal("#" + cause);
    }
}
