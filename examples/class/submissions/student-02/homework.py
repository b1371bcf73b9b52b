def mean(marks):
    return sum(marks) / len(marks)


class Wallet:
    balance = 0

    def add(self, amount):
        self.balance = self.balance + amount

    def spend(self, amount):
        self.add(-amount)
