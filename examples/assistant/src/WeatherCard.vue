<script setup lang="ts">
defineProps<{ part: { output: { city: string; days: { day: string; celsius: number; sky: string }[] } } }>();
</script>

<template>
  <figure class="max-w-md rounded-2xl bg-linear-to-br from-teal-700 to-cyan-900 p-5 text-white">
    <figcaption class="mb-3 font-semibold">{{ part.output.city }}</figcaption>
    <div class="grid grid-cols-3 gap-2 text-sm text-teal-50">
      <p v-for="{ day, celsius, sky } in part.output.days" :key="day" class="rounded-xl bg-white/10 p-3">
        {{ day }} <b class="block text-3xl font-light text-white">{{ celsius }}°</b> {{ sky }}
      </p>
    </div>
  </figure>
</template>
