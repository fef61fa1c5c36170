-- Tight loops over a list: the sieve of Eratosthenes.
function move()
  local is_prime = {}
  for _ = 1, 200 do
    for number = 1, 50000 do is_prime[number] = true end
    for number = 2, 50000 do
      if is_prime[number] then
        for multiple = number * number, 50000, number do is_prime[multiple] = false end
      end
    end
  end
  return 1
end
