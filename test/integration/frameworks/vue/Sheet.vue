<script setup lang="ts">
defineProps<{ code: string }>();
</script>

<template>
  <output>Sheet {{ code }}</output>
</template>
