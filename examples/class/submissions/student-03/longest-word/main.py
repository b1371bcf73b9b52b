from words import longest

print(longest(input("Text? ").split()))
