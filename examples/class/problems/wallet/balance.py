class Wallet:
    def __init__(self):
        self.balance = 0

    def add(self, amount):
        self.balance += amount

    def spend(self, amount):
        if amount > self.balance:
            raise ValueError("the balance is too low")
        self.balance -= amount
