-- Recursion and integer arithmetic.
local function fibonacci(n)
  return n < 2 and n or fibonacci(n - 1) + fibonacci(n - 2)
end

function move()
  return fibonacci(34) // 5702887
end
