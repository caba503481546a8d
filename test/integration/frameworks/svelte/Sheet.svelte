<script lang="ts">
  const { code }: { code: string } = $props();
</script>

<output>Sheet {code}</output>
